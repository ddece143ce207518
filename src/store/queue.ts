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

/** A queue for each key, which lasts as long as it has jobs. */
export class Queues {
  readonly #queues = new Map<string, Queue>();

  run<T>(key: string, job: () => Promise<T>): Promise<T> {
    const queue = this.#queues.get(key) ?? new Queue();
    this.#queues.set(key, queue);
    return queue.run(job).finally(() => queue.isIdle && this.#queues.get(key) === queue && this.#queues.delete(key));
  }

  /** As `run`, but a job whose turn has not come within `milliseconds` is dropped. */
  runWithin<T>(key: string, milliseconds: number, job: () => Promise<T>, tooLate: () => Error): Promise<T> {
    if (!this.#queues.has(key)) return this.run(key, job);
    return new Promise((resolve, reject) => {
      let isDropped = false;
      const timer = setTimeout(() => {
        isDropped = true;
        reject(tooLate());
      }, milliseconds);
      void this.run(key, async () => {
        clearTimeout(timer);
        if (!isDropped) await job().then(resolve, reject);
      });
    });
  }
}
