import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { Folder } from "../files/folder.js";
import { realPath } from "../files/paths.js";
import { gitTop } from "../git/checkout.js";
import { git } from "../git/git.js";
import { DATA_FOLDERS } from "../store/root-layout.js";
import { entryAt, scopeFolders } from "./folder-contents.js";
import { gitDataFolder, type Root } from "./root.js";

// Whatever git tracks may come from a stranger. It is used only once the user has taken it up with `taskkeel import`.

/** Those of `names` in `folder` that git tracks, and the tracked files below them. If git cannot say, it is all of them. */
export function trackedIn(folder: string, names: readonly string[]): string[] {
  // Links are followed and a submodule is asked for itself, since either would hide a file from the project's index.
  const real = realPath(folder);
  const top = gitTop(real);
  if (top === undefined || !names.some((name) => entryAt(join(real, name)))) return [];
  const prefix = join(relative(top, real), "/").replaceAll(sep, "/").replace(/^\//, "");
  const listed = git(top, ["ls-files", "-z", "--", ...names.map((name) => `:(icase,literal)${prefix}${name}`)]);
  if (listed === undefined) return [...names];
  return listed.split("\0").flatMap((path) => path.slice(prefix.length).toLowerCase() || []);
}

/**
 * Whose data a folder in a working tree holds. The `state` folder tells, because Taskkeel makes it on first use and
 * keeps it out of git: a clone has none, or a tracked one, in which no trail may ever be written.
 */
export function ownerOf(folder: string): "user" | "user, in part committed" | "repository" | "nobody" {
  const tracked = trackedIn(folder, DATA_FOLDERS);
  const isUsed = scopeFolders(folder).some((scope) => entryAt(join(scope, "state"))?.isDirectory());
  if (tracked.length === 0) return isUsed ? "user" : "nobody";
  return isUsed && !tracked.some(isState) ? "user, in part committed" : "repository";
}

export function tracksState(folder: string): boolean {
  return trackedIn(folder, DATA_FOLDERS).some(isState);
}

export function isTracked(file: string): boolean {
  return trackedIn(dirname(file), [basename(file)]).length > 0;
}

/** The file names of the committed templates in `folder` that the user has not taken up as they are now. */
export function templatesNotTakenUp(root: Root, folder: string): string[] {
  const copies = takenUpTemplates(root);
  if (copies === undefined) return [];
  const files = new Folder(folder);
  const changed = files.list("templates", "files").filter((name) => {
    const copy = join(copies, name);
    return !existsSync(copy) || !readFileSync(copy).equals(readFileSync(files.resolve(`templates/${name}`)));
  });
  const tracked = changed.length > 0 ? trackedIn(join(folder, "templates"), changed) : [];
  return changed.filter((name) => tracked.some((each) => comparable(each) === comparable(name)));
}

/** The folder that holds a copy of each template as it was when the user took it up. */
export function takenUpTemplates({ path, checkout }: Root): string | undefined {
  return checkout && join(gitDataFolder(path, checkout), "templates-taken-up");
}

/** A submodule in place of a scope is listed without its contents. */
function isState(path: string): boolean {
  return /^(scopes\/[^/]+\/)?state(\/|$)|^scopes(\/[^/]+)?$/.test(path);
}

function comparable(name: string): string {
  return name.toLowerCase().normalize();
}
