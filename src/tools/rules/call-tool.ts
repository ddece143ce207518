import type { Caller, NoteData, Reply, ReplyData, ToolArguments, ToolName } from "./api.js";

/**
 * Runs a tool. It never rejects: a failure is a reply with `ok: false`.
 *
 * A tool, an action or an argument's name that is written out in the call must be spelt right, or it does not compile.
 * Whatever is only known when the program runs, such as a `string` or an `unknown`, is accepted and read leniently.
 */
export interface CallTool {
  /** Arguments in their documented form get the reply of their action. */
  <Tool extends ToolName, Action extends ActionOf<ToolArguments[Tool]>>(
    tool: Tool,
    args: ToolArguments[Tool] & { action: Action },
    caller?: Caller,
  ): Promise<Reply<ReplyData<{ action: Action }>>>;
  (tool: "task_note", args: ToolArguments["task_note"], caller?: Caller): Promise<Reply<NoteData>>;
  /** For a caller that is itself generic in the tool. */
  <Tool extends ToolName>(
    tool: Tool,
    args: ToolArguments[Tool],
    caller?: Caller,
  ): Promise<Reply<ReplyData<ToolArguments[Tool]>>>;
  /** For values in any form that a model might send, such as todos as one text. */
  <Tool extends ToolName>(tool: Tool, args: AnyValues<ToolArguments[Tool]>, caller?: Caller): Promise<Reply>;
  /** For a name or arguments whose type says too little to check. */
  <Tool extends string, const Args>(tool: Tool, args: Args & Unchecked<Tool, Args>, caller?: Caller): Promise<Reply>;
}

type KeyOf<Union> = Union extends unknown ? keyof Union : never;
type ActionOf<Union> = Union extends { action: infer Action } ? Action : never;
type AnyValues<Union> = { [Key in KeyOf<Union>]?: Key extends "action" ? ActionOf<Union> | null : unknown };

/** It is `never` if the tool and the action are literals, since one of the forms above should then have matched. */
type Unchecked<Tool, Args> = unknown extends Args
  ? unknown
  : Args extends string | null | undefined
    ? unknown
    : string extends keyof Args | Tool | ("action" extends keyof Args ? Args["action"] & string : never)
      ? unknown
      : never;
