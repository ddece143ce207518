/** Runs jobs one after another, in the order in which they came. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();
  #length = 0;

  get isIdle(): boolean {
    return this.#length === 0;
  }

  run<T>(job: () => Promise<T>): Promise<T> {
    this.#length++;
    const result = this.#last.then(job).finally(() => this.#length--);
    this.#last = result.catch(() => undefined);
    return result;
  }
}
