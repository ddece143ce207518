import { expect, onTestFinished } from "vitest";
import type { Caller } from "../../src/tools/rules/api.js";
import type { ServiceOptions } from "../../src/workspace/options.js";
import { WorkspaceService } from "../../src/workspace/service.js";
import { readFile, scratch, writeFiles } from "./scratch.js";

/** A workspace on real files, with a clock that starts at noon on 2026-03-14 and ticks a second a reading. */
export function testWorkspace(files: Record<string, string | Buffer> = {}, options: Partial<ServiceOptions> = {}) {
  const root = options.root ?? scratch(files);
  let time = new Date(2026, 2, 14, 12).getTime();
  const clock = () => {
    time += 1000;
    return new Date(time);
  };
  const service = new WorkspaceService({ cwd: root, env: {}, root, clock, ...options });
  onTestFinished(() => service.close());

  const as = (caller: Caller) => ({
    list: (action: string, args: object = {}) => service.call("task_list", { action, ...args }, caller),
    note: (args: object) => service.call("task_note", args, caller),
    archive: (action: string, args: object = {}) => service.call("task_archive", { action, ...args }, caller),
    event: (type: string, details: object = {}) => service.handle({ type, ...caller, ...details } as never),
  });
  return {
    root,
    service,
    as,
    ...as({}),
    read: (path: string) => readFile(root, path),
    write: (path: string, content: string | Buffer) => writeFiles(root, { [path]: content }),
    /** Changes the current task's state file, as a person with an editor would. */
    editState(edit: (state: { todos: Record<string, unknown>[]; [key: string]: unknown }) => void) {
      const state = JSON.parse(readFile(root, STATE));
      edit(state);
      writeFiles(root, { [STATE]: JSON.stringify(state) });
    },
  };
}

export const STATE = "current/00_task_state.json";

/** `todos("[x] A", "[-] B", "C")`, in the checklist form that the tools accept. */
export const todos = (...items: string[]) => ({ todos: items });

export const failure = (code: string, words = "") => ({ ok: false, code, error: expect.stringContaining(words) });
