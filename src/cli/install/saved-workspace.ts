import { join, resolve } from "node:path";
import { unlessUnusable } from "../../errors/unusable.js";
import { userHome } from "../../files/user-files.js";
import { checkoutAt, gitTop, mainCheckout, upwards } from "../../git/checkout.js";
import { isTrackedByGit } from "../../git/git.js";
import { textAt } from "../../hosts/hooks/tool-table.js";
import type { Host } from "../../hosts/host.js";
import { textAsSaved } from "../../hosts/install/file-change.js";
import { readLauncher } from "../../hosts/install/launcher.js";
import { userLauncher } from "../../hosts/install/user-folder.js";
import { HOOKED_HOSTS } from "../../hosts/registry.js";

/** The root and the scope that `init` gave this project's agents, so that a plain command acts on the same tasks. */
export async function savedWorkspace(cwd: string): Promise<{ root?: string; scope?: string }> {
  const top = gitTop(cwd);
  for (const folder of top ? [top] : upwards(cwd)) {
    const checkouts = [folder, mainCheckout(checkoutAt(folder)) ?? folder];
    for (const host of HOOKED_HOSTS) {
      if (!checkouts.some((each) => mentionsWorkspace(join(each, host.paths.personal)))) continue;
      const project = await settingsCheckout(host, folder);
      const saved = await savedVariables(host, project);
      const [root, scope] = [textAt(saved, "TASKKEEL_ROOT"), textAt(saved, "TASKKEEL_SCOPE")];
      // A committed file comes from strangers, and must not choose where this command writes.
      if ((root || scope) && !isTrackedByGit(project, host.paths.personal))
        return { root: root && resolve(folder, root), scope };
    }
  }
  const saved = userHome() ? unlessUnusable(() => readLauncher(userLauncher()))?.env : undefined;
  return { root: saved?.TASKKEEL_ROOT, scope: saved?.TASKKEEL_SCOPE };
}

/** Most files name no root and no scope, and a command then need not load their host's installer. */
function mentionsWorkspace(file: string): boolean {
  return /TASKKEEL_(ROOT|SCOPE)/.test(unlessUnusable(() => textAsSaved(file)) ?? "");
}

/** The checkout whose personal settings the host uses when it is started in `project`. */
export async function settingsCheckout(host: Host, project: string): Promise<string> {
  const main = host.capabilities.sharesSettingsWithWorktrees && mainCheckout(checkoutAt(project));
  return main && !(await savedVariables(host, project)) && (await savedVariables(host, main)) ? main : project;
}

/** The variables that a project's personal file gives the hooks and the server, if it can be read. */
export async function savedVariables({ installer, paths }: Host, project: string): Promise<object | undefined> {
  const { savedVariables: read } = await installer();
  return unlessUnusable(() => (read ? read(project) : paths && readLauncher(join(project, paths.personal))?.env));
}
