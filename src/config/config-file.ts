import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { parsingFile, TaskkeelError } from "../errors/errors.js";
import { isInside, resolvePath } from "../files/paths.js";
import { readText } from "../files/text-file.js";
import { mainCheckout } from "../git/checkout.js";
import type { LocalizedText } from "../messages/index.js";
import type { RootTracker } from "../root/root-tracker.js";
import { invalid } from "../schema/fields.js";
import { CONFIG_NAMES } from "../store/root-layout.js";
import { type Config, type ConfigValues, DEFAULT_CONFIG, readConfig } from "./rules/config.js";

export interface LoadedConfig {
  config: Config;
  file?: string;
  warnings: LocalizedText[];
}

/** A host's own settings: those that the file can change, and those that it cannot. */
export interface Presets {
  defaults?: ConfigValues;
  overrides?: ConfigValues;
}

/** A root's config file. It is looked at on every call, and parsed again only when its text has changed. */
export class ConfigFile {
  readonly #tracker: RootTracker;
  readonly #presets: Presets;
  readonly #defaults: LoadedConfig;
  #lastReadable: LoadedConfig | undefined;
  #last: { source: string; loaded: LoadedConfig } | undefined;

  constructor(tracker: RootTracker, presets: Presets = {}) {
    this.#tracker = tracker;
    this.#presets = presets;
    this.#defaults = this.#interpret("", {});
  }

  /** The settings that could be read when the file was last looked at, even if others could not. */
  get lastReadable(): LoadedConfig {
    return this.#lastReadable ?? this.#defaults;
  }

  /** A config that is not committed must hold in a new worktree too, since it may switch the trail off. */
  get #files(): string[] {
    const { path, checkout } = this.#tracker.root;
    const main = checkout && mainCheckout(checkout);
    const roots = checkout && main ? [path, join(main, relative(checkout.top, path))] : [path];
    return roots.flatMap((root) => CONFIG_NAMES.map((name) => join(root, name)));
  }

  async load(): Promise<LoadedConfig> {
    const file = this.#files.find((each) => existsSync(each));
    const source = file && readText(file);
    if (!file || !source) this.#lastReadable = this.#defaults;
    else if (source === this.#last?.source) this.#lastReadable = this.#last.loaded;
    else await this.#parse(file, source);
    return this.lastReadable;
  }

  async #parse(file: string, source: string): Promise<void> {
    const { load } = await import("js-yaml"); // JSON is YAML too.
    const read = (text: string): LoadedConfig =>
      parsingFile(file, () => this.#interpret(file, load(text)), "invalid_config");
    try {
      this.#lastReadable = read(source);
      this.#last = { source, loaded: this.#lastReadable };
    } catch (error) {
      // Key by key, so that a typo in one does not send the hooks to another data root, where Plan mode is off.
      let sound = "";
      let mayRefuseTrail = false;
      for (const entry of source.split(/^(?=\w)/m)) {
        try {
          this.#lastReadable = read(sound + entry);
          sound += entry;
        } catch (fault) {
          if (!(fault instanceof TaskkeelError)) throw fault;
          mayRefuseTrail ||= /\btrail\b/i.test(entry);
        }
      }
      // Whoever mistyped that key most likely meant to switch the trail off.
      if (mayRefuseTrail)
        this.#lastReadable = { ...this.lastReadable, config: { ...this.lastReadable.config, trail: false } };
      throw error;
    }
  }

  #interpret(file: string, document: unknown): LoadedConfig {
    const { settings, unknownKeys } = readConfig(document);
    const config = { ...DEFAULT_CONFIG, ...this.#presets.defaults, ...settings, ...this.#presets.overrides };
    const { path, project } = this.#tracker.root;
    // A config that came with a cloned project must not be able to make us write anywhere else.
    if (config.data_root && project && !isInside(resolvePath(path, config.data_root), project))
      throw invalid((m) => m.dataRootOutside(project));
    return {
      config,
      file: file || undefined,
      warnings: unknownKeys.map((key) => (m) => m.unknownConfigKey(file, key)),
    };
  }
}
