// Sets a process's clock to the day on which the data of 701a512 was written, so that none of it has expired.
const RealDate = Date;
const offset = RealDate.parse("2026-12-31T08:00:00Z") - RealDate.now();
globalThis.Date = class extends RealDate {
  constructor(...given) {
    super(...(given.length > 0 ? given : [RealDate.now() + offset]));
  }
  static now() {
    return RealDate.now() + offset;
  }
};
