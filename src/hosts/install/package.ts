import manifest from "../../../package.json" with { type: "json" };
import { ORIGIN_VARIABLE, PACKAGE_VARIABLE } from "../hooks/origin.js";

/** What a host's own command installs. Only the build reads these. */
export interface NativePackage {
  host: string;
  /** The folder that the host loads, within the package. The built command is copied there. */
  root: string;
  /** By their paths within the package. An object is saved as JSON. */
  files: Record<string, string | object>;
}

/** What every host's manifest begins with. */
export const IDENTITY = { name: manifest.name, version: manifest.version, description: manifest.description };

/** It lies in the package's root, beside `dist`. */
export const PACKAGE_LAUNCHER = "taskkeel.cjs";

export function launcherScript(host: string): string {
  return `// Starts the copy of Taskkeel in this package, which gives way to a project or global install.
process.env.${ORIGIN_VARIABLE} = "plugin";
process.env.${PACKAGE_VARIABLE} = "${host}";
process.argv[1] = require.resolve("./dist/taskkeel.cjs");
require(process.argv[1]);
`;
}
