import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Info } from "../../src/http/wire.js";
import { ArchiveView } from "../archive/archive-view.js";
import type { Transport } from "../client/client.js";
import { ConnectionContext, useConnection, useStream } from "../client/connection.js";
import { useLive } from "../client/use-live.js";
import { useSaves } from "../client/use-saves.js";
import { formatsFor } from "../messages/formats.js";
import { CATALOGUES } from "../messages/index.js";
import { AllChats } from "../overview/all-chats.js";
import { OverviewView } from "../overview/overview-view.js";
import { useProjects } from "../overview/use-projects.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { Header } from "./header.js";
import { LiveView } from "./live-view.js";
import { PageContext, usePage } from "./page.js";
import { type Look, type Routing, useRoute } from "./route.js";
import { TokenForm } from "./token-form.js";
import { useTheme } from "./use-theme.js";

/** `look` is the language and theme of a host that frames the page. */
export function App({ transport, look = {} }: { transport: Transport; look?: Look }) {
  const routing = useRoute();
  const { view, project, scope, lang = look.lang } = routing.route;
  const { connection, connected } = useStream(transport, view === "overview" ? { lang } : { project, scope, lang });
  return (
    <ConnectionContext.Provider value={connection}>
      <Dashboard routing={routing} connected={connected} look={look} />
    </ConnectionContext.Provider>
  );
}

function Dashboard({ routing, connected, look }: { routing: Routing; connected?: boolean; look: Look }) {
  const { route } = routing;
  const { data: info, error } = useLive<Info>("info");
  const projects = useProjects(info);
  const saves = useSaves();
  const [dialog, setDialog] = useState<VNode>();
  const connection = useConnection();
  // The Back button can change the scope under an open dialog.
  const showDialog = (shown?: VNode) =>
    setDialog(shown && <ConnectionContext.Provider value={connection}>{shown}</ConnectionContext.Provider>);
  const theme = useTheme(route.theme ?? look.theme);
  const m =
    CATALOGUES[route.lang ?? look.lang ?? info?.language ?? (navigator.language.startsWith("zh") ? "zh" : "en")];
  const format = useMemo(() => formatsFor(m), [m]);
  useLayoutEffect(() => {
    document.documentElement.lang = m.locale;
  }, [m]);

  const isGone = error?.code === "not_found";
  // The next server may be started in another project, so an address has to name its own.
  const lacksProject = info && !info.chats && !info.demo && route.view !== "overview" && route.project === undefined;
  useLayoutEffect(() => {
    if (lacksProject) routing.go({ project: info.project }, { replace: true });
  });

  // Until the server has named its language, anything shown might be in the wrong one.
  if (!info && !error && connected !== false) return null;
  return (
    <PageContext.Provider value={{ ...routing, info, projects, saves, m, format, showDialog }}>
      {error?.code === "unauthorized" ? (
        <TokenForm hasChanged={info !== undefined} />
      ) : (
        <>
          <Header theme={theme} connected={connected !== false || isGone} isGone={isGone} />
          <main key={`${route.project} ${route.scope}`}>
            {connected === false && !error && <Notice tone="warning">{m.shell.offline}</Notice>}
            {info?.demo && <Notice tone="info">{m.shell.demo}</Notice>}
            <ErrorNotice error={error} />
            {info && !isGone && !lacksProject && <View info={info} />}
          </main>
        </>
      )}
      {dialog}
    </PageContext.Provider>
  );
}

function View({ info }: { info: Info }) {
  const { view, scope = info.scope, task } = usePage().route;
  if (view === "archive") return <ArchiveView />;
  if (info.chats && scope === "" && !task && view !== "session") return <AllChats />;
  return view === "overview" && !info.chats ? <OverviewView /> : <LiveView info={info} />;
}
