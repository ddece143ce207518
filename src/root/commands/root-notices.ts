import type { Runtime } from "../../workspace/context.js";
import { isEmptyCopy } from "../links.js";
import { hasSomethingToTakeUp } from "../take-up.js";

/** Why a person may not see the tasks that they expect in this root. */
export async function rootNotices(runtime: Runtime): Promise<string[]> {
  const { root, dataRoot, store, m } = runtime;
  const say = m.root;
  return [
    ...(store.location === dataRoot && isEmptyCopy(root, dataRoot) ? [say.onlyLinks(root.path)] : []),
    ...((await hasSomethingToTakeUp(runtime)) ? [say.notTakenUp(root.path)] : []),
  ];
}
