import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Script } from "node:vm";

/**
 * Loads a CommonJS bundle with the bytecode that the build saved beside it, which takes a fraction of the time that
 * compiling it does. A Node other than the one that built it rejects the bytecode, and compiles as usual.
 */
export function loadPrecompiled<Exports>(file: string): { exports: Exports; script: Script } {
  const cachedData = existsSync(bytecodeFile(file)) ? readFileSync(bytecodeFile(file)) : undefined;
  const script = new Script(`(function (exports, require) {${readFileSync(file, "utf8")}\n})`, {
    filename: file,
    cachedData,
  });
  const exports = {};
  script.runInThisContext()(exports, createRequire(file));
  return { exports: exports as Exports, script };
}

export function bytecodeFile(bundle: string): string {
  return bundle.replace(/\.cjs$/, ".bytecode");
}
