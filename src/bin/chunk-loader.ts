import { accessSync, constants, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { unlessRefused } from "../errors/expected.js";
import { replaceFile } from "../files/replace-file.js";

/**
 * Returns a `require` for the CommonJS chunks in `folder`. Compiling them takes a hook longer than its work does, so the
 * first run of `command` on each Node saves their bytecode beside them, as Python does, and later runs read it.
 */
export function cachingRequire(folder: string, command: string): (id: string) => unknown {
  const modules = new Map<string, { exports: unknown }>();
  const unsaved = new Map<string, Script>();
  // V8 compiles a function when it is first called, so the bytecode is complete only at the end.
  process.once("exit", () => save(folder, unsaved));

  return function load(id: string): unknown {
    if (!id.startsWith("./")) return require(id);
    const loaded = modules.get(id);
    if (loaded) return loaded.exports;

    const filename = join(folder, id);
    // V8 refuses the bytecode of another V8, but compares the source only by its length.
    const bytecode = `${filename}.${command}-${process.versions.modules}-${statSync(filename).ctimeMs}.bytecode`;
    const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
    const source = `(function (exports, require, module) {${readFileSync(filename, "utf8")}\n})`;
    const script = new Script(source, { filename, cachedData });
    if (!cachedData || script.cachedDataRejected) unsaved.set(bytecode, script);

    // With a prototype, V8 would make a new hidden class for each of some hundred exports.
    const module = { exports: Object.create(null) };
    modules.set(id, module);
    script.runInThisContext()(module.exports, load, module);
    return module.exports;
  };
}

function save(folder: string, scripts: ReadonlyMap<string, Script>): void {
  if (scripts.size === 0) return;
  // The folder may be read-only, or the disk full. The next run then compiles again.
  unlessRefused(() => {
    accessSync(folder, constants.W_OK);
    for (const [file, script] of scripts) replaceFile(file, script.createCachedData(), { flush: true });
  });
}
