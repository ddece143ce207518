const REFUSAL = /bound to a different conversation/;
const REMEMBERED_REFUSALS = 1000;

/** How one library's messages hold Claude's thinking. */
export interface ThinkingFormat<Message> {
  signaturesIn(message: Message): string[];
  /** Nothing, if the thinking was all that it held. */
  withoutThinking(message: Message): Message[];
}

type Send<Message> = <T>(messages: Message[], next: (messages: Message[]) => PromiseLike<T>) => Promise<T>;

/**
 * Newer Claude models refuse thinking that was done before the tools or the history changed, as they do at a switch of
 * mode or a trim. Older ones refuse a tool loop without its thinking. So it is left out only once it has been refused.
 */
export function staleThinkingFilter<Message>({
  signaturesIn,
  withoutThinking,
}: ThinkingFormat<Message>): Send<Message> {
  /** Of the last thinking in each request that was refused. */
  let refused: string[] = [];
  return async function send(messages, next) {
    const last = messages.findLastIndex((each) => signaturesIn(each).some((one) => refused.includes(one)));
    const sent = messages.flatMap((message, index) => (index <= last ? withoutThinking(message) : [message]));
    try {
      return await next(sent);
    } catch (error) {
      const signature = sent.flatMap(signaturesIn).at(-1);
      if (signature === undefined || !REFUSAL.test(String(error))) throw error;
      refused = [...refused, signature].slice(-REMEMBERED_REFUSALS);
      return send(messages, next);
    }
  };
}
