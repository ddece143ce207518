import type { Mode } from "../../src/plan-mode/rules/mode.js";
import { tokensIn } from "../../src/session/rules/log.js";
import { MemoryStore } from "../../src/store/memory/memory-store.js";
import { openWorkspace, type Store, type WorkspaceOptions } from "../../src/workspace/workspace.js";
import { scratch } from "./scratch.js";

/** `open` gives a new workspace on the same store each time, as another process would have. */
export function memoryWorkspace(options: WorkspaceOptions = {}) {
  const [root, store] = [scratch(), new MemoryStore()];
  const open = () => openWorkspace({ root, store: store as unknown as Store, ...options });
  return {
    open,
    workspace: open(),
    store,
    tokens: () =>
      store.transact("", async (tx) => {
        const logs = await Promise.all((await tx.listSessions()).map(({ id }) => tx.readSessionLog(id)));
        return tokensIn(logs.flat());
      }),
    setMode: (mode: Mode) => store.transact("", (tx) => tx.writeMode(mode)),
  };
}
