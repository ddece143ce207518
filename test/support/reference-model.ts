// What docs/tools.md and docs/supervision.md say should happen, written again as simply as it can be.

export interface ModelTodo {
  id: number;
  content: string;
  status: string;
  check?: string;
  verified?: boolean;
  seen: { passed?: boolean; failed?: boolean; edited?: boolean };
}

export interface ModelTask {
  slug: string;
  todos: ModelTodo[];
  nextId: number;
  rules: string[];
  notes: string[];
  archived: boolean;
  checkpoint?: Pick<ModelTask, "todos" | "notes">;
}

export const isFinished = ({ status }: ModelTodo) => status === "completed" || status === "cancelled";
export const currentOf = (task: ModelTask) => task.todos.find(({ status }) => status === "in_progress");

export class Model {
  readonly tasks: ModelTask[] = [];
  readonly bound = new Map<string, ModelTask>();
  planning = false;

  /** The session's task, while that is open. */
  openTaskOf(session: string) {
    const task = this.bound.get(session);
    return task?.archived ? undefined : task;
  }

  add(task: ModelTask, content: string, check?: string, status = "pending") {
    task.todos.push({ id: task.nextId++, content, status, check, seen: {} });
  }

  complete(task: ModelTask, todo: ModelTodo) {
    Object.assign(todo, { status: "completed", verified: todo.check ? todo.seen.passed === true : undefined });
    const next = currentOf(task) ?? task.todos.find(({ status }) => status === "pending");
    if (next) next.status = "in_progress";
    task.archived = task.todos.every(isFinished);
  }

  edited(session: string) {
    for (const task of this.tasks.filter(({ archived }) => !archived))
      for (const todo of task.todos) todo.seen.passed = false;
    const own = this.openTaskOf(session);
    const current = own && currentOf(own);
    if (current) current.seen.edited = true;
  }

  /** Returns whether the task advanced. */
  ran(task: ModelTask, todo: ModelTodo, passed: boolean) {
    if (isFinished(todo)) return false;
    const isCurrent = todo === currentOf(task);
    todo.seen = { ...todo.seen, passed, failed: todo.seen.failed || (isCurrent && !passed) };
    const advances = passed && isCurrent && !this.planning && Boolean(todo.seen.failed || todo.seen.edited);
    if (advances) this.complete(task, todo);
    return advances;
  }
}
