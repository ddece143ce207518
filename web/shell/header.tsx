import type { Info } from "../../src/http/wire.js";
import { canNotify, NotificationSwitch } from "../agents/notification-switch.js";
import { CATALOGUES } from "../messages/index.js";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icon.js";
import { ModeSwitch } from "./mode-switch.js";
import { usePage } from "./page.js";
import { type Theme, VIEWS } from "./route.js";

interface HeaderProps {
  theme: Theme;
  connected: boolean;
  /** The project in the address is not on the server's list. */
  isGone: boolean;
}

export function Header({ theme, connected, isGone }: HeaderProps) {
  const { m, info, route, go, linkTo, projects, saves } = usePage();
  const { data: overview, needing } = projects;
  const all = overview?.projects ?? [];
  const shown = all.find(({ id }) => id === (route.project ?? overview?.project));
  const isOverview = route.view === "overview";
  const hasOverview = isOverview || all.length > 1 || isGone;
  const other = CATALOGUES[m.language === "en" ? "zh" : "en"];
  const otherTheme = theme === "dark" ? "light" : "dark";

  return (
    <header class="header">
      <span class="brand">
        <Icon name="keel" />
        Taskkeel
      </span>
      <nav>
        {VIEWS.filter((view) => hasOverview || view !== "overview").map((view) => (
          <a
            key={view}
            href={linkTo({ view, slug: undefined })}
            aria-current={(route.view === "session" ? "task" : route.view) === view && "page"}
          >
            {m.shell.views[view]}
            {view === "overview" && needing.length > 0 && (
              <span class="badge" role="img" aria-label={m.overview.needing(needing.length)}>
                {needing.length}
              </span>
            )}
          </a>
        ))}
      </nav>
      {hasOverview && !isOverview && shown && (
        <span class="project-name" title={shown.folder}>
          <Icon name="folder" />
          <b>{shown.name}</b>
        </span>
      )}
      <div class="settings">
        {info && !isOverview && <ScopePicker info={info} />}
        <span class="connection" role="status" data-connected={String(connected)}>
          <span>{connected ? m.shell.live : m.shell.reconnecting}</span>
        </span>
        {info && !info.chats && canNotify() && <NotificationSwitch />}
        <Button class="quiet" lang={other.locale} onClick={() => go({ lang: other.language }, { replace: true })}>
          {other.languageName}
        </Button>
        <Button
          class="quiet square"
          icon={otherTheme}
          label={m.shell.themes[otherTheme]}
          onClick={() => go({ theme: otherTheme }, { replace: true })}
        />
      </div>
      {!isOverview && !isGone && <ModeSwitch />}
      <span class="saving" aria-live="polite">
        {saves.isSaving && m.dialog.saving}
      </span>
    </header>
  );
}

function ScopePicker({ info }: { info: Info }) {
  const { m, route, go } = usePage();
  const shown = route.scope ?? info.scope;
  const scopes = [...new Set([...info.scopes, info.scope, shown])];
  if (scopes.length < 2 && !info.chats) return null;
  return (
    <select
      aria-label={m.shell.scope}
      value={shown}
      onChange={(event) =>
        go({ scope: event.currentTarget.value, session: undefined, task: undefined, slug: undefined, tag: undefined })
      }
    >
      {scopes.map((scope) => (
        <option key={scope} value={scope}>
          {scope || (info.chats ? m.shell.allChats : m.shell.defaultScope)}
        </option>
      ))}
    </select>
  );
}
