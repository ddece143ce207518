import { expect, it } from "vitest";
import { planKind } from "./tool-policy.js";

const NO_LISTS = { extra_exempt_tools: [], extra_write_keywords: [] };
const names = (text: string) => text.trim().split(/\s+/);

// Model-labelled names, in the styles of common MCP servers and chat bots.

const READERS = names(`
  read_text_file list_directory directory_tree get_file_info search_files mcp__github__get_commit list_pull_requests
  get_merge_request list_releases getJiraIssue searchConfluenceUsingCql slack_get_channel_history describe_table read_query
  git_status git_log git_diff_staged fetch web_fetch brave_web_search get-library-docs kubectl_get pods_log get_workflow_run
  mcp__deploy__list_services bot_file_read_tool extract_web_page get_current_time search_and_list list_comments
  pull_request_read resolve-library-id browser_snapshot
`);

const WRITERS = names(`
  write_file edit_file move_file create_directory mcp__search__purge merge_pull_request push_files add_issue_comment
  get_or_create_user find_and_replace search_replace read_and_ack fetch_then_bake mark_as_read reindex_search log_meal
  git_fetch git_stash extract_archive update_status toggle_read_only execute_sql query run_query post_summary clear_history
  browser_click browser_navigate sendMessage bash terminal future_task transfer_to_searcher shell_session check_in vm_snapshot
  deleteLogs unpin_view resolve_thread list_remove download_file 删除文件 _ alter_view frobnicate_history list_pop time_log
`);

it("passes tools whose names only read", () => {
  expect(READERS.filter((name) => planKind({ name }, NO_LISTS) !== "read")).toEqual([]);
});

it("passes none that write, or whose names say nothing", () => {
  expect(WRITERS.filter((name) => planKind({ name }, NO_LISTS) !== "write")).toEqual([]);
});

it("judges by the user's lists, then the host's word, then the annotation, then the name", () => {
  const lists = { extra_exempt_tools: ["send_note"], extra_write_keywords: ["SEND", "迁移"] };
  expect(planKind({ name: "send_note", kind: "write" }, lists)).toBe("read");
  expect(planKind({ name: "get_rows", kind: "read", description: "先迁移再读取" }, lists)).toBe("write");
  expect(planKind({ name: "get_Sender", read_only_hint: true }, lists)).toBe("write");
  expect(planKind({ name: "get_rows", kind: "write", read_only_hint: true }, lists)).toBe("write");
  expect(planKind({ name: "git_branch", read_only_hint: true }, lists)).toBe("read");
  expect(planKind({ name: "get_rows", read_only_hint: false }, lists)).toBe("write");
});
