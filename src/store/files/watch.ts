import type { Folder } from "../../files/folder.js";
import { SESSIONS_FOLDER } from "./layout.js";

const EVERY_MS = 40;
/** After a minute with no change, only every fifth tick looks. A page watches every project, and most lie idle. */
const QUIET_AFTER_TICKS = 60_000 / EVERY_MS;
const QUIET_STRIDE = 5;
/** The journal changes with all that Taskkeel stores in a task. The rest are written beside it, or by hand. */
const ALWAYS = ["state/journal", "state/mode.json", SESSIONS_FOLDER, "archive", "scopes", "open"];

/**
 * Tells its subscribers after any process or editor has changed what is open in a scope.
 *
 * It polls a handful of files. The system's own notifications would have to be set up again for every folder that comes
 * and goes, and do not cross a Docker or network mount. To catch an editor, each tick also looks into one open task, so
 * it costs the same however many there are.
 */
export class FolderWatcher {
  readonly #folder: Folder;
  readonly #subscribers = new Set<{ onChange: () => void }>();
  #timer: NodeJS.Timeout | undefined;
  #quietTicks = 0;
  #always = "";
  #listed = "";
  /** What each open task's folder was like at the last look, with the next to look at first. */
  #tasks = new Map<string, string>();

  constructor(folder: Folder) {
    this.#folder = folder;
  }

  get isIdle(): boolean {
    return this.#subscribers.size === 0;
  }

  /** Returns the way to stop. */
  subscribe(onChange: () => void): () => void {
    if (this.isIdle) {
      this.#hasChanged();
      this.#timer = setInterval(() => this.#tick(), EVERY_MS);
    }
    this.#quietTicks = 0;
    const subscriber = { onChange };
    this.#subscribers.add(subscriber);
    return () => {
      this.#subscribers.delete(subscriber);
      if (this.isIdle) clearInterval(this.#timer);
    };
  }

  #tick(): void {
    const isSkipped = ++this.#quietTicks > QUIET_AFTER_TICKS && this.#quietTicks % QUIET_STRIDE !== 0;
    if (isSkipped || !this.#hasChanged()) return;
    this.#quietTicks = 0;
    for (const subscriber of this.#subscribers) subscriber.onChange();
  }

  #hasChanged(): boolean {
    const before = this.#always;
    try {
      this.#always = this.#stamp(ALWAYS) + this.#stampOfTask("current");
      this.#followListing();
      return this.#nextTaskHasChanged() || this.#always !== before;
    } catch (error) {
      this.#always = String(error); // The reader that follows reports it.
      return this.#always !== before;
    }
  }

  #followListing(): void {
    const listed = this.#stamp(["open"]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    const tasks = this.#folder.list("open", "folders").map((slug) => `open/${slug}`);
    this.#tasks = new Map(tasks.map((task) => [task, this.#tasks.get(task) ?? this.#stampOfTask(task)]));
  }

  #nextTaskHasChanged(): boolean {
    const [task, before] = this.#tasks.entries().next().value ?? [];
    if (task === undefined) return false;
    this.#tasks.delete(task);
    return this.#tasks.set(task, this.#stampOfTask(task)).get(task) !== before;
  }

  #stampOfTask(task: string): string {
    return this.#stamp(this.#folder.list(task, "files").map((file) => `${task}/${file}`));
  }

  #stamp(paths: readonly string[]): string {
    return paths
      .map((path) => this.#folder.stat(path))
      .map((stats) => `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`)
      .join();
  }
}
