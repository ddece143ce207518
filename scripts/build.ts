import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type BuildOptions, build, type OutputOptions, type RolldownOutput } from "rolldown";
import { build as buildPage } from "vite";
import { embedSqlite } from "./embed-sqlite.js";
import { precompile } from "./precompile.js";

// Everything but `pg` and the peers is bundled. It is split so that each command loads only what it uses.

const shared = {
  platform: "node",
  external: ["pg", "ai", "langchain"],
  plugins: [embedSqlite],
  transform: { target: "node20.19" },
  resolve: {
    mainFields: ["module", "main"],
    alias: { "@modelcontextprotocol/server/_shims": resolve("src/mcp/sdk-shims.ts") },
  },
} satisfies BuildOptions;

rmSync("dist", { recursive: true, force: true });

const entries = {
  index: "src/index.ts",
  postgres: "src/postgres.ts",
  agent: "src/agent/index.ts",
  "ai-sdk": "src/adapters/ai-sdk.ts",
  langchain: "src/adapters/langchain.ts",
};
const chunkFileNames = "library/[name].js";
const library = await build({ ...shared, input: entries, output: { dir: "dist", format: "esm", chunkFileNames } });
// For what cannot `require` an ES module, such as Jest. The manifest makes the same declarations describe CommonJS.
await build({
  ...shared,
  input: entries,
  output: { dir: "dist/cjs", format: "cjs", dynamicImportInCjs: false, chunkFileNames },
});
writeFileSync("dist/cjs/package.json", `${JSON.stringify({ type: "commonjs" })}\n`);

// Node starts CommonJS markedly faster than ES modules.
const commonJs = {
  format: "cjs",
  dynamicImportInCjs: false,
  charset: "ascii", // V8 then holds a chunk's source in one byte a character, and copies it faster.
  minify: { compress: true, mangle: { keepNames: true }, codegen: { removeWhitespace: true } },
} satisfies OutputOptions;

const command = await build({
  ...shared,
  input: {
    "command/program-entry": "src/cli/program.ts",
    "command/hook-entry": "src/cli/hook.ts",
    "command/host-entry": "src/cli/host-commands.ts",
    "command/watchdog-entry": "src/run/after-kill.ts",
    astrbot: "src/bin/astrbot.ts",
    opencode: "src/hosts/opencode/plugin.ts",
    pi: "src/hosts/pi/extension.ts",
  },
  output: { ...commonJs, dir: "dist", entryFileNames: "[name].cjs", chunkFileNames: "command/[name].cjs" },
});
await build({ ...shared, input: "src/bin/taskkeel.ts", output: { ...commonJs, file: "dist/taskkeel.cjs" } });
chmodSync("dist/taskkeel.cjs", 0o755);
precompile(resolve("dist/command"));

const page = (await buildPage({ root: "web", logLevel: "warn" })) as RolldownOutput;

execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"], { stdio: "inherit" });
cpSync("dist/types", "dist/cjs/types", { recursive: true });

const modules = [library, command, page].flatMap(({ output }) =>
  output.flatMap((file) => (file.type === "chunk" ? file.moduleIds : [])),
);
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licences(modules.map((path) => path.replaceAll("\\", "/"))));

interface Manifest {
  name: string;
  license: string;
  repository?: { url?: string };
}

function licences(inputs: string[]): string {
  const packages = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  const sections = [...packages].sort().map((folder) => {
    const { name, license, repository } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8")) as Manifest;
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    const text = file ? readFileSync(`${folder}/${file}`, "utf8").trim() : `See ${repository?.url}`;
    return `${name} (${license})\n\n${text}\n`;
  });
  return sections.join(`\n${"-".repeat(80)}\n\n`);
}
