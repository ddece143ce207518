/** Why a call failed. Branch on this, never on the wording; docs/tools.md explains each one. */
export type ErrorCode =
  | "unknown_tool"
  | "invalid_argument"
  | "invalid_name"
  | "limit_exceeded"
  | "no_task"
  | "task_open"
  | "task_archived"
  | "ambiguous_task"
  | "not_bound"
  | "not_found"
  | "subagent"
  | "invalid_config"
  | "damaged_file"
  | "newer_format"
  | "storage_error"
  | "internal_error";
