import { type Checkout, currentBranch } from "../git/checkout.js";
import { git } from "../git/git.js";

/** The branch that a run works on. On another, its changes and commits would be misplaced. */
export class Branch {
  readonly #checkout: Checkout | undefined;
  /** There is none while HEAD is detached. */
  #name: string | undefined;
  readonly #older: string[];

  constructor(checkout: Checkout | undefined) {
    this.#checkout = checkout;
    this.#name = checkout && currentBranch(checkout);
    this.#older = this.#git("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads")?.split("\n") ?? [];
  }

  /** A new branch that goes on from this one takes its place. Git is started only after a switch. */
  hasBeenLeft(): boolean {
    const name = this.#checkout && currentBranch(this.#checkout);
    if (name === this.#name) return false;
    if (!name || this.#older.includes(name)) return true;
    if (this.#name && this.#git("merge-base", "--is-ancestor", `refs/heads/${this.#name}`, "HEAD") === undefined)
      return true;
    this.#name = name;
    this.#older.push(name);
    return false;
  }

  #git(...args: string[]): string | undefined {
    return this.#checkout && git(this.#checkout.top, args);
  }
}
