import { type Checkout, currentBranch } from "../git/checkout.js";
import { git } from "../git/git.js";

/**
 * Returns a test of whether the checkout has left its present branch. On another, a run's changes and commits would be
 * misplaced. A new branch that goes on from this one takes its place. Git is started only after a switch.
 */
export function watchBranch(checkout: Checkout): () => boolean {
  const older = git(checkout.top, ["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"])?.split("\n") ?? [];
  let own = currentBranch(checkout);
  return () => {
    const name = currentBranch(checkout);
    if (name === own) return false;
    if (!name || older.includes(name)) return true;
    if (own && git(checkout.top, ["merge-base", "--is-ancestor", `refs/heads/${own}`, "HEAD"]) === undefined)
      return true;
    own = name;
    older.push(name);
    return false;
  };
}
