import type { Current } from "../../src/http/wire.js";
import type { TaskTarget } from "../../src/steering/routes/wire.js";
import { taskIdIn } from "../../src/steering/rules/revision.js";
import type { UserChange } from "../../src/steering/rules/user-change.js";
import type { Client } from "../client/client.js";

export type ActiveTask = Extract<Current, { active: true }>;

/** The task that a dialog is about, whatever the page has gone on to show. */
export interface Subject {
  id: string;
  slug: string;
  title: string;
}

/** A change that the server has made. `label` says what it was. */
export interface Done {
  task: string;
  key: string;
  label: string;
}

export const DONE_EVENT = "taskkeel:done";

export function subjectOf({ revision, slug, title }: ActiveTask): Subject {
  return { id: taskIdIn(revision), slug, title };
}

export function targetOf({ id, slug }: Subject): TaskTarget {
  return { task: slug, task_id: id };
}

/** `randomUUID` is missing from a page that is served over plain HTTP. */
export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** Names this page to the server, which then does not take its own changes for somebody else's. */
const EDITOR = newKey();

/** Sends a change, and tells the Undo bar of it. */
export async function sendUndoable(
  client: Client,
  route: "change" | "note" | "rollback",
  task: Subject,
  key: string,
  label: string,
  body: object,
) {
  await client.post(route, { ...targetOf(task), key, editor: EDITOR, ...body });
  dispatchEvent(new CustomEvent<Done>(DONE_EVENT, { detail: { task: task.id, key, label } }));
}

export function sendChange(client: Client, task: Subject, label: string, change: UserChange, key = newKey()) {
  return sendUndoable(client, "change", task, key, label, { change });
}
