import { type Invocation, report } from "../../cli/invocation.js";
import { progressReporter } from "../../cli/terminal.js";
import { invalid } from "../../schema/fields.js";
import { DATA_FOLDERS } from "../../store/root-layout.js";
import { joinLines } from "../../text/lines.js";
import { trackedIn } from "../committed.js";
import { gitDataFolder } from "../root.js";

export async function migrate(invocation: Invocation): Promise<void> {
  const { workspace, say } = invocation;
  const { root, config, dataRoot: folder } = await workspace.runtime();
  if (!root.checkout || config.data_root) throw invalid(() => say.migrate.notInGit);
  if (trackedIn(root.path, DATA_FOLDERS).length > 0) throw invalid(() => say.migrate.tracked(root.path));
  if (folder !== gitDataFolder(root.path, root.checkout)) throw invalid(() => say.migrate.notInGit);

  const moved = await workspace.moveData({ waits: true, onProgress: progressReporter(say.transfer.progress) });
  const text = moved?.backup
    ? joinLines(say.migrate.done(moved.tasks, folder), say.migrate.backup(moved.backup))
    : say.migrate.alreadyMoved(folder);
  report(invocation, { ok: true, text, folder, tasks: 0, ...moved });
}
