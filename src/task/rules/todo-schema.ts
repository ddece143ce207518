import { LIMITS, limitItems } from "../../errors/limits.js";
import { choice, type Field, integer, isGiven, list, rawText, text, textList } from "../../schema/fields.js";
import { type DetailKey, PRIORITIES, STATUSES, type TodoDetails, type TodoRef } from "./todo.js";

export const statusField = choice(STATUSES, {
  pending: "todo open new queued waiting planned not_started unstarted incomplete 待处理 待办 待执行 未开始",
  in_progress: "active running current doing started working ongoing processing wip 进行中 执行中",
  completed: "done complete finished closed resolved success succeeded 已完成 完成",
  cancelled: "canceled cancel skipped skip dropped abandoned deleted removed obsolete 已取消 取消",
  blocked: "failed failure error stuck on_hold paused deferred review in_review 受阻 阻塞 失败",
});

/** Task Master has two ways of being blocked, and the word says which. */
export function reasonInStatus(status: unknown): string | undefined {
  return typeof status === "string"
    ? /^(?:in.?)?(deferred|review)$/i.exec(status.trim())?.[1]?.toLowerCase()
    : undefined;
}

export const priorityField = choice(PRIORITIES, {
  high: "urgent critical highest p0 p1 高",
  medium: "normal med mid p2 中",
  low: "minor lowest p3 低",
});

const refText = text(LIMITS.todo);

/** Published as an integer, which every todo has. A key is read too. */
export const todoRef: Field<TodoRef> = {
  schema: integer().schema,
  read(value, name) {
    // JSON has already turned 2.10 into 2.1, so a fraction is kept as a number for `findTodo` to be wary of.
    if (typeof value === "number") return value;
    const ref = refText.read(value, name).replace(/^#/, "");
    return /^\d{1,9}$/.test(ref) ? Number(ref) : ref;
  },
};

const refTexts = textList(refText, LIMITS.todos, /[,，、]/);

export const todoRefs: Field<TodoRef[]> = {
  schema: { type: "array", items: todoRef.schema },
  read(value, name) {
    const items: unknown[] = Array.isArray(value)
      ? value
      : typeof value === "string"
        ? refTexts.read(value.replace(/^\s*\[([^"']*)\]\s*$/, "$1"), name)
        : [value];
    limitItems(name, items, LIMITS.todos);
    return items.filter(isGiven).map((item, index) => todoRef.read(item, `${name}[${index}]`));
  },
};

interface DetailSchema<Key extends DetailKey> {
  /** Reads a tool's argument, and is published in the tool's JSON Schema. */
  argument: Field<TodoDetails<TodoRef>[Key]>;
  /** Reads the state file, where limits do not apply. */
  stored: Field<TodoDetails[Key]>;
  /** Models are not offered it, since each field costs tokens in every request. */
  unlisted?: true;
}

export const DETAIL_SCHEMA: { [Key in DetailKey]: DetailSchema<Key> } = {
  priority: { argument: priorityField, stored: priorityField },
  check: { argument: text(LIMITS.check), stored: rawText },
  phase: { argument: text(LIMITS.phase), stored: rawText },
  parent: { argument: todoRef, stored: integer(1) },
  after: { argument: todoRefs, stored: list(integer(1)) },
  reason: { argument: text(LIMITS.reason), stored: rawText },
  detail: { argument: text(LIMITS.detail), stored: rawText, unlisted: true },
};
