import { dirname } from "node:path";
import { AGENT_MESSAGES } from "../agent-states/messages.js";
import { TaskkeelError } from "../errors/errors.js";
import { skipUnusable } from "../errors/unusable.js";
import type { WorkspaceService } from "../workspace/service.js";
import { entryFor, listedProjects, nameProject, type ProjectEntry, unlistProject } from "./project-list.js";

export interface Project {
  id: string;
  name: string;
  folder: string;
  /** Rejects if it cannot be reached from this process. */
  open(): Promise<WorkspaceService>;
}

/** A process's own project, and with a `home`, all the others on that user's list. */
export class Projects {
  readonly #own: WorkspaceService;
  readonly #home: string | undefined;
  readonly #opened = new Map<string, WorkspaceService>();
  /** Its id follows its store, which a change to the config may move under an open page. */
  readonly #ownIds = new Set<string>();

  constructor(own: WorkspaceService, home?: string) {
    this.#own = own;
    this.#home = home;
  }

  async ownId(): Promise<string> {
    const { id } = entryFor(await this.#own.lenientRuntime());
    this.#ownIds.add(id);
    return id;
  }

  /** Its own comes first. */
  async list(): Promise<[Project, ...Project[]]> {
    const own = entryFor(await this.#own.lenientRuntime());
    const others = this.#home === undefined ? [] : listedProjects(this.#home).filter(({ id }) => id !== own.id);
    const projects: Project[] = [];
    for (const entry of others) {
      if (await this.#hasMoved(entry)) unlistProject(this.#home ?? "", entry.id);
      else projects.push({ ...nameProject(entry), open: () => this.#open(entry) });
    }
    for (const [id, workspace] of this.#opened) {
      if (projects.some((project) => project.id === id)) continue;
      this.#opened.delete(id);
      void workspace.close();
    }
    return [{ ...nameProject(own), open: async () => this.#own }, ...projects];
  }

  /** `id` is only ever compared with those on the list. */
  async open(id: string): Promise<WorkspaceService> {
    if (this.#ownIds.has(id)) return this.#own;
    const project = (await this.list()).find((each) => each.id === id);
    if (!project) throw new TaskkeelError("not_found", (m) => AGENT_MESSAGES[m.language].unknownProject);
    return project.open();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#opened.values()].map((workspace) => workspace.close()));
  }

  /** As after `migrate`, or a new `data_root`. The root is then listed under another id. */
  async #hasMoved(entry: ProjectEntry): Promise<boolean> {
    if (entry.isDatabase) return false;
    const runtime = await this.#workspaceOf(entry).runtime().catch(skipUnusable);
    return runtime !== undefined && entryFor(runtime).id !== entry.id;
  }

  async #open(entry: ProjectEntry): Promise<WorkspaceService> {
    const workspace = this.#workspaceOf(entry);
    if (entry.isDatabase && (await workspace.lenientRuntime()).store.location !== entry.location)
      throw new TaskkeelError("storage_error", (m) => AGENT_MESSAGES[m.language].otherDatabase(entry.location));
    return workspace;
  }

  #workspaceOf({ id, root, isNamed, scope, isDatabase }: ProjectEntry): WorkspaceService {
    const workspace =
      this.#opened.get(id) ??
      this.#own.elsewhere({ cwd: dirname(root), root: isNamed ? root : undefined, scope, isDatabase });
    this.#opened.set(id, workspace);
    return workspace;
  }
}
