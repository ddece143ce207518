import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Plugin } from "rolldown";

/**
 * Turns `node-sqlite3-wasm` into an ES module that holds its own WebAssembly. As published it reads that from a file beside
 * it and calls `require`, and neither would survive a user's bundler.
 */
export const embedSqlite: Plugin = {
  name: "embed-sqlite",
  transform: {
    filter: { id: /node-sqlite3-wasm\.js$/ },
    handler: (code, id) => `
      import crypto from "node:crypto";
      import fs from "node:fs";
      import path from "node:path";
      import { gunzipSync } from "node:zlib";

      function load(Module, require, module, __dirname, __filename) {
        ${code}
        return Module;
      }
      const packed = "${gzipSync(readFileSync(id.replace(/js$/, "wasm"))).toString("base64")}";
      const builtIn = { "node:crypto": crypto, "node:fs": fs, "node:path": path };
      export default load({ wasmBinary: gunzipSync(Buffer.from(packed, "base64")) }, (name) => builtIn[name], {}, "", "");`,
  },
};
