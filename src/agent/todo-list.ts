import { countByStatus } from "../task/rules/todo-list.js";

export interface TodoItem {
  readonly content: string;
  readonly status: "pending" | "in_progress" | "completed";
  /** Local time with no zone, as HelloAgents writes it. */
  readonly createdAt: string;
  readonly updatedAt: string;
}

export interface TodoStats {
  total: number;
  completed: number;
  in_progress: number;
  pending: number;
}

/** TodoWrite's list at one moment. */
export class TodoList {
  constructor(
    readonly summary: string,
    readonly todos: readonly TodoItem[],
    readonly createdAt: string,
  ) {}

  getInProgress(): TodoItem | undefined {
    return this.todos.find((todo) => todo.status === "in_progress");
  }

  getPending(limit = 5): TodoItem[] {
    return this.todos.filter((todo) => todo.status === "pending").slice(0, limit);
  }

  getCompleted(): TodoItem[] {
    return this.todos.filter((todo) => todo.status === "completed");
  }

  getStats(): TodoStats {
    const { completed, in_progress, pending } = countByStatus(this.todos);
    return { total: this.todos.length, completed, in_progress, pending };
  }
}
