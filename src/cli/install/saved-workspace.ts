import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { userHome } from "../../files/user-files.js";
import { checkoutAt, gitTop, mainCheckout, upwards } from "../../git/checkout.js";
import { isTrackedByGit } from "../../git/git.js";
import type { Host } from "../../hosts/host.js";
import { ifReadable } from "../../hosts/install/file-change.js";
import type { Installer, SavedVariables } from "../../hosts/install/installer.js";
import { readUserLauncher } from "../../hosts/install/user-folder.js";
import { hostsInstalledInto } from "../../hosts/registry.js";

interface SavedWorkspace {
  root?: string;
  scope?: string;
}

/** The root and the scope that `init` gave this project's agents, so that a plain command acts on the same tasks. */
export async function savedWorkspace(cwd: string): Promise<SavedWorkspace> {
  const top = gitTop(cwd);
  for (const folder of top ? [top] : upwards(cwd)) {
    const checkouts = [folder, mainCheckout(checkoutAt(folder)) ?? folder];
    for (const host of hostsInstalledInto("project")) {
      if (!checkouts.some((each) => existsSync(join(each, `.${host.name}`)))) continue;
      const installer = await host.installer();
      const project = settingsFolder(host, installer, folder);
      const saved = savedVariables(installer, project);
      const [root, scope] = [saved?.env.TASKKEEL_ROOT, saved?.env.TASKKEEL_SCOPE].map((value) =>
        typeof value === "string" ? value : undefined,
      );
      // A committed file comes from strangers, and must not choose where this command writes.
      if (saved && (root || scope) && !isTrackedByGit(project, saved.file))
        return { root: root && resolve(folder, root), scope };
    }
  }
  const { TASKKEEL_ROOT: root, TASKKEEL_SCOPE: scope } = (userHome() && ifReadable(readUserLauncher)?.env) || {};
  return { root, scope };
}

/** The checkout whose personal settings the host uses when it is started in `project`. */
export function settingsFolder(host: Host, installer: Installer, project: string): string {
  const main = host.capabilities.sharesSettingsWithWorktrees && mainCheckout(checkoutAt(project));
  return main && !savedVariables(installer, project) && savedVariables(installer, main) ? main : project;
}

function savedVariables(installer: Installer, project: string): SavedVariables | undefined {
  return ifReadable(() => installer.savedVariables?.(project));
}
