import { useEffect } from "preact/hooks";
import type { ChatSummary } from "../../src/http/wire.js";
import { useConnection } from "../client/connection.js";
import { useLive } from "../client/use-live.js";
import { usePage } from "../shell/page.js";
import { useTabTitle } from "../shell/use-tab-title.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { Totals } from "../ui/totals.js";

/** The stream follows one scope. Watching hundreds of chats that closely would cost more than asking does. */
const ASK_EVERY_MS = 3000;

export function AllChats() {
  const { m } = usePage();
  const { refresh } = useConnection();
  const { data: chats, error } = useLive<ChatSummary[]>("chats");
  useTabTitle(m.shell.allChats);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || refresh(), ASK_EVERY_MS);
    return () => clearInterval(timer);
  }, [refresh]);

  const sum = (key: "open_count" | "archived" | "month_total") => chats?.reduce((total, chat) => total + chat[key], 0);
  const totals = {
    [m.chats.open]: sum("open_count"),
    [m.chats.archived]: sum("archived"),
    [m.usage.month]: sum("month_total"),
  };
  return (
    <div class="stack overview">
      <section class="panel">
        <h1>{m.shell.allChats}</h1>
        <p class="hint">{m.task.chatsHint}</p>
        {chats?.[0] && <Totals totals={totals} />}
      </section>
      <ErrorNotice error={error} />
      {chats?.map((chat) => (
        <ChatCard key={chat.scope} chat={chat} />
      ))}
    </div>
  );
}

function ChatCard({ chat }: { chat: ChatSummary }) {
  const { m, format, linkTo } = usePage();
  const { scope, open, open_count, error } = chat;
  return (
    <section class="panel project chat" aria-label={scope || m.chats.none}>
      <div class="project-head">
        <h2>
          <a href={linkTo(scope ? { scope, task: undefined } : { view: "archive" })}>{scope || m.chats.none}</a>
        </h2>
        {chat.mode === "plan" && <span class="badge">{m.chats.planning}</span>}
        {!error && <small>{m.chats.totals(format.count(chat.archived), format.compact(chat.month_total))}</small>}
      </div>
      {error && <Notice tone="error">{error}</Notice>}
      {scope === "" && open.length > 0 && <Notice tone="info">{m.chats.adopt}</Notice>}
      <ul>
        {open.map(({ slug, title, progress, error }) => (
          <li key={slug}>
            <a href={linkTo({ scope, task: slug })}>
              <span class="what">
                <b>{title || slug}</b> <small>{progress ?? error}</small>
              </span>
            </a>
          </li>
        ))}
      </ul>
      {open_count > open.length && <p class="empty">{m.task.older(open_count - open.length)}</p>}
    </section>
  );
}
