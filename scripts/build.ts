import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type BuildOptions, build, type OutputOptions, type RolldownOutput } from "rolldown";
import { build as buildPage } from "vite";
import { embedSqlite } from "./embed-sqlite.js";

const shared = {
  platform: "node",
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
// The library is an ES module, which `require` loads too. It leaves out `pg` and the peers.
const library = await build({
  ...shared,
  external: ["pg", "ai", "langchain"],
  input: entries,
  output: { dir: "dist", format: "esm", chunkFileNames: "library/[name].js" },
});

// Node starts CommonJS markedly faster than ES modules.
const commonJs = {
  dir: "dist",
  entryFileNames: "[name].cjs",
  format: "cjs",
  dynamicImportInCjs: false,
  charset: "ascii", // V8 then holds a chunk's source in one byte a character, and copies it faster.
  minify: {
    compress: true,
    mangle: { keepNames: { class: true, function: false } },
    codegen: { removeWhitespace: true },
  },
} satisfies OutputOptions;

// The command leaves out nothing, so a copy of its files runs anywhere. Each file that Node loads has a cost of its own,
// so what a hook always needs is one chunk, and what `status` adds to that is a second. Each takes in what its modules import.
const HOOK_MODULES = /src\/(cli\/hook|hosts\/hooks\/(?!plugin-)[\w-]+)\.ts$/;
const STATUS_MODULES = /src\/(cli\/host-commands|task\/commands\/status(-line)?|tools\/call)\.ts$/;
const command = await build({
  ...shared,
  external: ["pg-native"], // `pg` names it, and loads it only on request.
  preserveEntrySignatures: "allow-extension", // Each group below then is its entry, and no second file.
  input: {
    "command/program": "src/cli/program.ts",
    "command/hook": "src/cli/hook.ts",
    "command/status": "src/cli/host-commands.ts",
    "command/watchdog": "src/process/watchdog.ts",
    astrbot: "src/bin/astrbot.ts",
  },
  output: {
    ...commonJs,
    chunkFileNames: "command/[name].cjs",
    codeSplitting: {
      groups: [
        { name: "hook", test: (id) => HOOK_MODULES.test(id.replaceAll("\\", "/")), priority: 2 },
        { name: "status", test: (id) => STATUS_MODULES.test(id.replaceAll("\\", "/")), priority: 1 },
      ],
    },
  },
});
await build({ ...shared, input: { taskkeel: "src/bin/taskkeel.ts" }, output: commonJs });
chmodSync("dist/taskkeel.cjs", 0o755);

// These run inside their hosts, which should not have to load the command's chunks.
const plugins = await build({
  ...shared,
  input: { opencode: "src/hosts/opencode/plugin.ts", pi: "src/hosts/pi/extension.ts" },
  output: { ...commonJs, chunkFileNames: "command/plugin-[name].cjs" },
});

const page = (await buildPage({ root: "web", logLevel: "warn" })) as RolldownOutput;

execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"], { stdio: "inherit" });
// Under `module: node16`, TypeScript lets an ES module import CommonJS but not the reverse. So the one set of declarations
// is marked as CommonJS, and `import` gets a line that exports them again. `require` gets one that loads the ES module.
writeFileSync("dist/types/package.json", `${JSON.stringify({ type: "commonjs" })}\n`);
for (const [name, source] of Object.entries(entries)) {
  writeFileSync(`dist/types/${name}.d.mts`, `export * from "${source.replace(/^src(.*)ts$/, ".$1js")}";\n`);
  writeFileSync(`dist/library/${name}.cjs`, `module.exports = require("../${name}.js");\n`);
}

const modules = [library, command, plugins, page].flatMap(({ output }) =>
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
