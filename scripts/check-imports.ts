import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

// Part of `npm run lint`. A file may load code from its own layer and from those before it, and Biome forbids cycles.

const LAYERS: [name: string, paths: RegExp][] = [
  ["rules", /^(text|schema|secrets|shell|errors|events|messages)\/|\/rules\/|\/messages(\.ts|\/)|^version/],
  ["system", /^(files|git|process)\//],
  ["store", /^store\//],
  ["features", /^workspace\/(context|transaction)\./],
  ["workspace", /^workspace\//],
  ["ways in", /^(hosts|adapters|agent|mcp|http|cli|bin|demo)\/|\/(commands|routes)\/|^\w+\.ts$/],
];
const FEATURES = LAYERS.findIndex(([name]) => name === "features");
const INSIDE_A_STORE = /^store\/(files|postgres|folders|migrate)\//;

function layerOf(path: string): number {
  const index = LAYERS.findIndex(([, paths]) => paths.test(path));
  return index < 0 ? FEATURES : index;
}

function problemWith(file: string, specifier: string, isType: boolean): string | undefined {
  const layer = layerOf(file);
  if (specifier.startsWith("node:")) return layer === 0 ? "rules do no I/O" : undefined;
  const target = posix.join(posix.dirname(file), specifier.replace(/\.js$/, ".ts"));
  if (!specifier.startsWith(".") || target.startsWith("..")) return undefined;
  if (INSIDE_A_STORE.test(target) && !/^(store\/|postgres\.ts)/.test(file)) return "outside a store, use its contract";
  // A feature is handed the workspace or a host by its caller, and may name their types.
  const isAllowed = layerOf(target) <= layer || (isType && layer >= FEATURES);
  return isAllowed ? undefined : `${LAYERS[layer]?.[0]} cannot import from ${LAYERS[layerOf(target)]?.[0]}`;
}

const IMPORT = /^(?:import|export) (type )?[^;"]*from "([^"]+)"|\bimport\("([^"]+)"\)/gm;

for (const found of readdirSync("src", { recursive: true, encoding: "utf8" })) {
  const file = found.replaceAll("\\", "/");
  if (!/(?<!\.test|\.contract)\.ts$/.test(file)) continue;
  for (const [, type, from, loaded] of readFileSync(`src/${file}`, "utf8").matchAll(IMPORT)) {
    const problem = problemWith(file, from ?? loaded ?? "", type !== undefined);
    if (!problem) continue;
    console.error(`src/${file} imports ${from ?? loaded}: ${problem}.`);
    process.exitCode = 1;
  }
}
