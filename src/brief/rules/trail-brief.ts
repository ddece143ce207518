import type { Messages } from "../../messages/index.js";
import { joinLines, oneLine, truncate } from "../../text/lines.js";
import { type EntryOf, entriesOf, requestIn, type SpokenEntry, type TrailEntry } from "../../trail/rules/entry.js";
import { describeEntry } from "../../trail/rules/render.js";
import { outputExcerpt } from "../../trail/rules/run-output.js";
import { Excerpt } from "./excerpt.js";
import { foldByFolder } from "./file-list.js";
import { isConstraint, isPolling, isProblem, weightOf } from "./sentence-weight.js";
import { type Sentence, stemsOf } from "./sentences.js";
import { currentResults } from "./test-runs.js";

/** Entries, and the arguments with which `task_archive` reads all of them. */
export interface Trail {
  entries: readonly TrailEntry[];
  slug: string;
  file?: string;
  /** The agent's calls since anyone last spoke. */
  lastCalls?: readonly string[];
  git?: { branch?: string; underWay?: string; unpushed?: number } & Partial<
    Record<"uncommitted" | "deleted" | "conflicted" | "committed", string[]>
  >;
  /** The session that has just been compacted, and whether its host has kept the user's messages. */
  compacted?: { session: string; keepsUserMessages?: boolean };
}

/** The most of the room that each part may take before the rest have had theirs. */
const SHARE = { request: 0.2, lastWords: 0.15, run: 0.06, todos: 0.1, files: 0.1, messages: 0.45, answers: 0.25 };
const SHORT_MESSAGE = 300;
/** A longer message is seldom all typed. */
const TYPED_MESSAGE = 600;
const ANSWER_LENGTH = 110;
const LAST_REPLIES = 3;
const OTHER_RUNS = 6;
const COMMITS = 4;
const ACTIONS = 4;
/** Older words than these are left to a search. */
const MAX_SPOKEN = 400;
/** In characters of what was said since. The last turns count double, and much later a sentence fades. */
const AGE = { recent: 4000, old: 80_000 };

/**
 * The trail for a brief, in at most `maxChars`. What is chosen first is kept when room runs out: the first and the newest
 * message, the tests, the last words, the files, the user's constraints and short messages, the commits, and the start
 * of each answer. The sentences that add the most fill the rest. `elsewhere` is the task's part of the brief.
 */
export function trailBrief(trail: Trail, maxChars: number, m: Messages, elsewhere = ""): string {
  const entries = worthShowing(trail);
  if (trail.entries.length === 0) return "";
  const pointer = m.trail.leftOut(m.trail.howToRead(trail.slug, trail.file));
  const room = maxChars - `${m.trail.label}\n${pointer}`.length;
  const excerpt = new Excerpt(room, elsewhere, m);
  const share = (part: keyof typeof SHARE): number => Math.floor(room * SHARE[part]);
  const spoken = entries.filter((entry) => "text" in entry);
  const messages = entriesOf(entries, "message").reverse();

  for (const message of new Set([messages[0], requestIn(entries)])) {
    const sentences = message ? excerpt.sentences(message) : [];
    const prose = sentences.filter(({ isPaste }) => !isPaste);
    excerpt.add(
      [...sentences.slice(0, 1), ...sentences.slice(-1), ...prose.filter(isConstraint), ...prose],
      Math.max(share("request"), Math.min(room / 2, SHORT_MESSAGE + 40)),
    );
  }
  addRuns(excerpt, entries, Math.max(120, share("run")), m);
  // Whether the agent got as far as the edit that it announced.
  const lastEdit = entries.findLast(({ kind }) => kind === "edit" || kind === "run" || kind === "commit");
  if (lastEdit?.kind === "edit" && entries.at(-1)?.kind === "reply")
    excerpt.addLine(lastEdit, describeEntry(lastEdit, m));
  const stopped = entries.findLast(({ kind }) => kind === "stopped" || kind === "message" || kind === "reply");
  if (stopped?.kind === "stopped") excerpt.addLine(stopped, describeEntry(stopped, m));
  const lastReplies = entriesOf(entries, "reply").slice(-LAST_REPLIES).reverse();
  excerpt.add(
    lastReplies.flatMap((reply, n) =>
      excerpt.sentences(reply).filter((each) => !each.isPaste && (n === 0 || !isPolling(each))),
    ),
    share("lastWords"),
  );
  for (const todos of entriesOf(entries, "todos")) excerpt.add(excerpt.sentences(todos).toReversed(), share("todos"));
  const closing = closingLines(trail, Math.max(60, share("files")), m).filter((line) => excerpt.spend(line.length + 1));

  addMessages(excerpt, messages, { all: share("messages"), each: share("request") }, m);
  for (const commit of entriesOf(entries, "commit").slice(-COMMITS).reverse())
    excerpt.addLine(commit, truncate(describeEntry(commit, m), 120));
  addActions(excerpt, entries, share("run"), m);

  for (const { session, text } of entriesOf(trail.entries, "summary").slice(-1))
    if (session === trail.compacted?.session) excerpt.count(stemsOf(text));
  // A request that is shown without its answer reads as still open.
  const answers = spoken.filter((entry, n) => entry.kind === "reply" && spoken[n + 1]?.kind === "message").reverse();
  const answersFloor = excerpt.room - share("answers");
  for (const answer of answers) excerpt.add(openingOf(excerpt.sentences(answer)), excerpt.room - answersFloor);
  excerpt.fill(weighed(spoken, excerpt));
  // A request is better whole, even where it repeats itself.
  for (const message of messages) if (message.text.length <= room) excerpt.add(excerpt.sentences(message));

  const body = joinLines(...excerpt.lines(entries), ...closing);
  if (!body) return spoken.length > 0 ? `[Taskkeel] ${pointer}` : "";
  return joinLines(m.trail.label, body, !spoken.every((entry) => excerpt.isWhole(entry)) && pointer);
}

/** Without what the model still has, what a later entry repeats or replaces, and questions that a reply holds. */
function worthShowing({ entries, compacted }: Trail): TrailEntry[] {
  const keyOf = (entry: TrailEntry): unknown => {
    if (entry.kind === "plan" || entry.kind === "summary" || entry.kind === "todos") return entry.kind;
    return "text" in entry ? JSON.stringify({ ...entry, at: 0, session: 0, task: 0 }) : entry;
  };
  const keys = new Map(entries.map((entry) => [entry, keyOf(entry)]));
  const newest = new Map(entries.map((entry) => [keys.get(entry), entry]));
  const [request] = entriesOf(entries, "message");
  const oldestReply = entriesOf(entries, "reply").at(-MAX_SPOKEN)?.at ?? "";
  let lastReply = "";
  return entries.flatMap((entry): TrailEntry[] => {
    if (entry.kind === "reply") lastReply = oneLine(entry.text.replaceAll("**", ""));
    const key = keys.get(entry);
    const isRepeat = entry !== (request && key === keys.get(request) ? request : newest.get(key));
    const isCompacted = entry.session === compacted?.session;
    if (isRepeat || (entry.kind === "summary" && isCompacted) || (entry.kind === "reply" && entry.at < oldestReply))
      return [];
    if (entry.kind !== "message") return [entry];
    const followsReply = entry.question !== undefined && lastReply.includes(entry.question.slice(0, 25));
    // No host keeps what was typed into a dialog.
    const isTyped = entry.refused === undefined && (followsReply || entry.question === undefined);
    if (isTyped && isCompacted && compacted?.keepsUserMessages) return [];
    return [followsReply ? { ...entry, question: undefined } : entry];
  });
}

/** An agent begins its last reply of a turn with what came of the turn. */
function openingOf<Each extends Sentence>(sentences: readonly Each[]): Each[] {
  const prose = sentences.filter(({ isPaste }) => !isPaste);
  let length = 0;
  return prose.filter((_, n) => {
    length += prose[n - 1]?.text.length ?? 0;
    return length < ANSWER_LENGTH;
  });
}

function weighed(spoken: readonly SpokenEntry[], excerpt: Excerpt): Parameters<Excerpt["fill"]>[0] {
  const newestMessage = spoken.findLast(({ kind }) => kind === "message");
  let age = 0;
  return spoken.toReversed().flatMap((entry, n, newestFirst) => {
    const [next, previous] = [newestFirst[n - 1], newestFirst[n + 1]];
    const endsTurn = entry.kind === "reply" && next?.kind === "message" && next.refused === undefined;
    // "Yes, do that" means what the reply before it proposed.
    const isAnswered = endsTurn && next.text.length <= SHORT_MESSAGE / 3;
    const fades = entry.kind === "reply" || entry.kind === "result";
    const recency = (fades ? 1 + Math.exp(-age / AGE.recent) : 1.3) * Math.exp(-age / AGE.old);
    age += Math.min(entry.text.length, AGE.recent / 2);
    return excerpt.sentences(entry).map((sentence, place, all) => {
      const proposes = isAnswered && /[?？]|recommend|suggest|I['’]d |建议|推荐/i.test(sentence.text);
      const position = (endsTurn ? 1.2 : 1) * (endsTurn && place === 0 ? 1.3 : 1) * (proposes ? 2 : 1);
      const responds = (previous && previous === newestMessage) || (place > 0 && isProblem(all[place - 1]));
      return { sentence, weight: weightOf(sentence, entry.kind, responds) * recency * position };
    });
  });
}

/** The short messages come first, then the ends and the constraints of the others, and then the rest of what was typed. */
function addMessages(
  excerpt: Excerpt,
  messages: readonly EntryOf<"message">[],
  max: { all: number; each: number },
  m: Messages,
): void {
  const floor = excerpt.room - max.all;
  const add = (sentences: ReturnType<Excerpt["sentences"]>): void =>
    excerpt.add(sentences, Math.min(excerpt.room - floor, max.each));
  const upTo = (length: number): EntryOf<"message">[] => messages.filter(({ text }) => text.length <= length);
  for (const message of upTo(SHORT_MESSAGE)) {
    if (excerpt.sentences(message).length === 0) excerpt.addLine(message, describeEntry(message, m));
    add(excerpt.sentences(message));
  }
  for (const all of messages.map((message) => excerpt.sentences(message)))
    add([...all.slice(0, 1), ...all.filter(isConstraint), ...all.slice(-1).filter(({ isPaste }) => !isPaste)]);
  for (const message of upTo(TYPED_MESSAGE)) add(excerpt.sentences(message).filter(({ isPaste }) => !isPaste));
}

function addRuns(excerpt: Excerpt, entries: readonly TrailEntry[], maxOutput: number, m: Messages): void {
  const runs = entriesOf(entries, "run");
  const lastEdit = entries.findLastIndex(({ kind }) => kind === "edit");
  const add = (run: EntryOf<"run">, max: number): boolean => {
    const command = truncate(run.command, max > 0 ? 200 : 110);
    const line = describeEntry({ ...run, command, output: max > 0 ? outputExcerpt(run.output, max) : "" }, m);
    const isOutdated = entries.indexOf(run) < lastEdit;
    return excerpt.addLine(run, isOutdated ? line.replace(/$/m, m.aside(m.trail.editedSince)) : line);
  };
  const last = [...new Set([runs.findLast(({ test }) => test), runs.at(-1)])].filter((run) => run !== undefined);
  for (const run of last)
    if (!add(run, run.outcome === "failure" ? maxOutput : run.outcome === "unknown" ? 120 : 0)) add(run, 0);
  const others = currentResults(runs).filter((run) => !last.includes(run));
  for (const run of others.slice(0, OTHER_RUNS)) add(run, 0);
}

/** The last of each sort of action, newest first. Only the newest action's failure may still be open, and is quoted. */
function addActions(excerpt: Excerpt, entries: readonly TrailEntry[], maxOutput: number, m: Messages): void {
  const actions = entriesOf(entries, "action");
  const sortOf = ({ command }: EntryOf<"action">): string =>
    command.split(" ", command.startsWith("git ") ? 2 : 3).join();
  const lastOfSort = new Map(actions.map((action) => [sortOf(action), action]));
  const newest = actions.filter((action) => lastOfSort.get(sortOf(action)) === action);
  for (const action of newest.slice(-ACTIONS).reverse()) {
    const output = action === actions.at(-1) ? outputExcerpt(action.output, maxOutput) : "";
    excerpt.addLine(action, describeEntry({ ...action, command: truncate(action.command, 110), output }, m));
  }
}

/** The state of the files, and what the agent was doing. */
function closingLines({ entries, git, lastCalls = [] }: Trail, max: number, m: Messages): string[] {
  const say = m.brief;
  const edited = entriesOf(entries, "edit")
    .map(({ path }) => path)
    .reverse();
  const list = (paths: readonly string[]): string => {
    const editedFirst = new Set([...edited.filter((path) => paths.includes(path)), ...paths]);
    const { text, count } = foldByFolder([...editedFirst], max);
    return count < paths.length ? say.andMore(text, paths.length - count) : text;
  };
  const { uncommitted = [], deleted = [], committed = [], conflicted = [], unpushed = 0 } = git ?? {};
  const changed = new Set([...uncommitted, ...deleted]);
  const unconflicted = uncommitted.filter((path) => !conflicted.includes(path));
  const others = [...new Set([...edited, ...committed])].filter((path) => !changed.has(path));
  return [
    git && say.git(git.branch && oneLine(git.branch, 100), changed.size === 0),
    unpushed > 0 && say.unpushed(unpushed),
    git?.underWay && say.underWay(git.underWay),
    conflicted.length > 0 && say.conflicted(list(conflicted)),
    unconflicted.length > 0 && say.uncommitted(list(unconflicted)),
    deleted.length > 0 && say.deleted(list(deleted)),
    others.length > 0 && (changed.size > 0 ? say.otherFiles : say.files)(list(others)),
    lastCalls.length > 0 && say.lastCalls(lastCalls.map((call) => oneLine(call, 110)).join("; ")),
  ].filter((line) => typeof line === "string");
}
