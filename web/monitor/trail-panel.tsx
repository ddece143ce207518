import { useState } from "preact/hooks";
import type { TrailView } from "../../src/http/wire.js";
import { useLive } from "../client/use-live.js";
import { usePage } from "../shell/page.js";
import { ErrorNotice } from "../ui/notice.js";
import { Panel } from "../ui/panel.js";
import { TrailEntries } from "./trail-entries.js";

const FIRST_PAGE = 12;
const PAGE = 100;

/** A task's part of every session's trail. It is not shown while there is none. */
export function TrailPanel({ task, archived }: { task: string; archived?: boolean }) {
  const { m } = usePage();
  const [limit, setLimit] = useState(FIRST_PAGE);
  const { data, error } = useLive<TrailView>("trail", { slug: archived ? task : undefined, task, limit });
  if (error ? error.code === "not_found" : !data?.total) return null;
  return (
    <Panel heading={m.trail.heading}>
      <ErrorNotice error={error} />
      {data && <TrailEntries {...data} onMore={() => setLimit(limit + PAGE)} />}
    </Panel>
  );
}
