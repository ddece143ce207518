import { existsSync } from "node:fs";
import { join } from "node:path";
import { invalid } from "../core/arguments/fields.js";
import { type Config, DEFAULT_CONFIG, readConfig } from "../core/config.js";
import { parsingFile } from "../core/errors.js";
import type { Phrase } from "../core/messages/index.js";
import { readText } from "../store/files/folder.js";
import { isInside, type Root, resolvePath } from "./root.js";

const NAMES = ["config.yaml", "config.json"];

export interface LoadedConfig {
  config: Config;
  /** The root, unless `data_root` moves the data elsewhere. */
  dataRoot: string;
  warnings: Phrase[];
}

/** A root's config file. It is looked at on every call, and parsed again only when its text has changed. */
export class ConfigFile {
  readonly #root: Root;
  readonly #defaults: LoadedConfig;
  #last: { source: string; loaded: LoadedConfig } | undefined;

  constructor(root: Root) {
    this.#root = root;
    this.#defaults = { config: DEFAULT_CONFIG, dataRoot: root.path, warnings: [] };
  }

  /** What was last read without fault, or else the defaults. */
  get lastGood(): LoadedConfig {
    return this.#last?.loaded ?? this.#defaults;
  }

  async load(): Promise<LoadedConfig> {
    const file = NAMES.map((name) => join(this.#root.path, name)).find((each) => existsSync(each));
    if (!file) return this.#defaults;
    const source = readText(file);
    if (source === this.#last?.source) return this.#last.loaded;

    const { load } = await import("js-yaml"); // JSON is YAML too.
    const loaded = parsingFile(file, () => this.#interpret(file, load(source)), "invalid_config");
    this.#last = { source, loaded };
    return loaded;
  }

  #interpret(file: string, document: unknown): LoadedConfig {
    const { config, unknownKeys } = readConfig(document);
    const { path, project } = this.#root;
    const dataRoot = config.data_root ? resolvePath(path, config.data_root) : path;
    // A config that came with a cloned project must not be able to make us write anywhere else.
    if (config.data_root && project && !isInside(dataRoot, project)) throw invalid((m) => m.dataRootOutside(project));
    return { config, dataRoot, warnings: unknownKeys.map((key) => (m) => m.unknownConfigKey(file, key)) };
  }
}
