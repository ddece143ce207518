import type { Transport } from "./client.js";

/** What AstrBot puts in a plugin page's frame, where a request of the page's own would carry no login. */
export interface AstrBotBridge {
  onContext(handler: (context: { locale?: string; isDark?: boolean }) => void): void;
  apiPost<Reply>(endpoint: string, body: object): Promise<Reply>;
  subscribeSSE(
    endpoint: string,
    handlers: { onMessage(message: { eventType: string }): void; onError(): void },
    params: Record<string, string>,
  ): Promise<string>;
  unsubscribeSSE(id: string): Promise<unknown>;
}

/** Goes through the two routes that plugins/astrbot/web.py keeps for it. */
export function astrBotTransport(bridge: AstrBotBridge): Transport {
  return {
    send: (url, body) => bridge.apiPost("relay", { url, body }),

    listen(query, on) {
      let open = true;
      const end = () => open && on.end();
      // The bridge does not say when a stream is over, so the plugin's last event does.
      const subscribed = bridge.subscribeSSE(
        "stream",
        { onMessage: ({ eventType }) => (eventType === "end" ? end() : on.message()), onError: end },
        { query },
      );
      subscribed.catch(end);
      return () => {
        open = false;
        subscribed.then((id) => bridge.unsubscribeSSE(id)).catch(() => undefined);
      };
    },
  };
}
