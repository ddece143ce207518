import { join } from "node:path";

export type Install = "from tarball" | "from git";

/** The command of a package that test/hosts/install.sh has installed. */
export function installedCommand(install: Install = "from tarball") {
  if (!process.env.E2E_INSTALLS) throw new Error("Run this suite through its npm script.");
  return join(process.env.E2E_INSTALLS, install, "node_modules/.bin/taskkeel");
}
