import manifest from "../../../package.json" with { type: "json" };
import { IDENTITY, type NativePackage } from "../install/package.js";

/** The plugin adds the MCP server itself, and neither that nor its hooks where a nearer install has them. */
const LOAD_PLUGIN = `import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

export const Taskkeel = async (input) => {
  const machine = { node: "node", cli: require.resolve("./dist/taskkeel.cjs"), env: {} };
  return require("./dist/opencode.cjs").plugin(input, machine, "plugin");
};
`;

/** An npm package, whose `./server` export is what OpenCode loads. */
export const openCodePackage: NativePackage = {
  host: "opencode",
  root: ".",
  files: {
    "package.json": {
      ...IDENTITY,
      name: `opencode-${IDENTITY.name}`,
      license: manifest.license,
      type: "module",
      exports: { "./server": "./server.js" },
    },
    "server.js": LOAD_PLUGIN,
  },
};
