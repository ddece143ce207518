import type { RequestHistory } from "../../events/agent-event.js";
import type { Mode } from "../../plan-mode/rules/mode.js";
import { hashText } from "../../text/hash.js";

// An app's history holds nothing of ours, yet a provider's cache needs each request to begin with the whole of the last.
// So text that was once added to a message is added again, unchanged, to every request that has the same history up to it.

/** An app may use one session for a side request, such as a summary, and then go on with its conversation. */
const REMEMBERED_CONVERSATIONS = 8;

/** A message, and a digest of the history up to and including it. */
interface Place {
  index: number;
  digest: number;
}

/** `mode` is the mode that a model which has read this far takes to be on. */
type Addition = Place & { text: string; mode?: Mode };

/** The latest request of one conversation. Its place is that of the last message that could take text. */
export interface SentRequest extends Place {
  trailing: number;
  additions: Addition[];
  /** A digest of the task as it was then. */
  task: number;
  /** Its input tokens, or until those are reported, those of the request before it. */
  tokens?: number;
  /** There was a notice that it could not take, or it reached the model with messages missing. */
  lacksBrief?: boolean;
}

interface RequestPlan {
  /** With nothing added to its end so far. */
  request: SentRequest;
  /** The other conversations, newest first. */
  others: SentRequest[];
  /** What it needs at its end. The model's answer may be under way already, and then nothing can be put before that. */
  needs: "brief" | "notices" | "nothing";
}

/** `sent` is newest first. `task` is a digest of the task as it is now, and `hasNotices` says that there are notices to add. */
export function planRequest(
  sent: readonly SentRequest[],
  { messages, trailing = 0, called_tools }: RequestHistory,
  { task, hasNotices }: { task: number; hasNotices: boolean },
): RequestPlan {
  let digest = 0;
  const digests = messages.map((message) => {
    digest = hashText(`${digest} ${message}`);
    return digest;
  });
  const end = { index: messages.length - 1, digest, trailing, task };
  const isHere = (place: Place): boolean => digests[place.index] === place.digest;
  const beforeEnd = ({ additions }: SentRequest): Addition[] =>
    additions.filter((each) => each.index < end.index && isHere(each));

  const [earlier] = sent.filter(isHere).sort((a, b) => b.index - a.index);
  const others = sent.filter((each) => each !== earlier).slice(0, REMEMBERED_CONVERSATIONS - 1);
  if (!earlier) {
    // The history is new, or was trimmed, edited or wound back. What is left of it keeps its additions.
    const [additions = []] = sent.map(beforeEnd).sort((a, b) => b.length - a.length);
    return { request: { ...end, additions }, others, needs: "brief" };
  }

  const isSame = earlier.index === end.index;
  const hasChanges = earlier.task !== task || hasNotices;
  if (isSame && (trailing > earlier.trailing || !hasChanges))
    return {
      request: { ...earlier, trailing, lacksBrief: earlier.lacksBrief || hasChanges },
      others,
      needs: "nothing",
    };
  const hasHeard = earlier.task === task || (earlier === sent[0] && (called_tools || hasNotices));
  return {
    request: { ...end, additions: beforeEnd(earlier), tokens: isSame ? undefined : earlier.tokens },
    others,
    needs: isSame || earlier.lacksBrief || !hasHeard ? "brief" : "notices",
  };
}

/** The conversations once the planned request has gone, with `text` at its end. Its own is the first. */
export function afterRequest({ request, others, needs }: RequestPlan, text: string, mode?: Mode): SentRequest[] {
  const added = text && needs !== "nothing" ? [{ index: request.index, digest: request.digest, text, mode }] : [];
  return [{ ...request, additions: [...request.additions, ...added] }, ...others];
}

/** Takes note of the newest request's input tokens. If they have fallen, something between us and the model drops messages. */
export function afterResponse([newest, ...others]: readonly SentRequest[], tokens: number): SentRequest[] {
  if (!newest) return [];
  return [{ ...newest, tokens, lacksBrief: newest.lacksBrief || tokens < (newest.tokens ?? 0) }, ...others];
}
