import { isEmptyCopy } from "../links.js";
import { ROOT_MESSAGES } from "../messages.js";
import type { Runtime } from "../../workspace/context.js";
import { hasSomethingToTakeUp } from "../take-up.js";

/** Why a person may not see the tasks that they expect in this root. */
export async function rootNotices(runtime: Runtime): Promise<string[]> {
  const { root, dataRoot, store, m } = runtime;
  const say = ROOT_MESSAGES[m.language];
  return [
    ...(store.location === dataRoot && isEmptyCopy(root, dataRoot) ? [say.onlyLinks(root.path)] : []),
    ...((await hasSomethingToTakeUp(runtime)) ? [say.notTakenUp(root.path)] : []),
  ];
}
