import { onTestFinished } from "vitest";
import { searchTerms } from "../../archive/rules/search.js";
import type { Task } from "../../task/rules/task.js";
import type { Store, Transaction } from "../store.js";

export function newTask(slug: string, details: Partial<Task> = {}): Omit<Task, "place"> {
  const todos = [{ id: 1, content: "First step", status: "pending" as const }];
  return { id: `id-${slug}`, slug, title: slug, tags: [], cwd: "", rules: [], todos, next_id: 2, ...details };
}

/** Makes empty storage, and returns a way to open any number of stores on it. */
export type Prepare = () => Promise<() => Store>;
export type SetUp = () => ReturnType<typeof setUpStore>;

export async function setUpStore(prepare: Prepare) {
  const connect = await prepare();
  const open = () => {
    const store = connect();
    onTestFinished(() => store.close());
    return store;
  };
  const store = open();
  const run = <T>(work: (tx: Transaction) => Promise<T>, scope = "") => store.transact(scope, work);
  const archive = (slug: string, note: string, details: Partial<Task> = {}, scope = "") =>
    run(async (tx) => {
      const task = await tx.create(newTask(slug, { finished_at: "2026-01-01T00:00:00.000Z", ...details }));
      await tx.writeFile(task, "04_note.md", note);
      return tx.archive(task);
    }, scope);
  const search = (keyword: string, scope = "") =>
    store.index(scope).search({ terms: searchTerms(keyword), offset: 0, limit: 10 });
  const found = async (keyword: string, scope = "") => (await search(keyword, scope)).items.map((match) => match.slug);
  return { store, open, run, archive, search, found };
}
