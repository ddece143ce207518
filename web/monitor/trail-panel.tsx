import { useState } from "preact/hooks";
import type { TrailView } from "../../src/http/wire.js";
import { truncate } from "../../src/text/truncate.js";
import type { TrailEntry } from "../../src/trail/rules/entry.js";
import { useLive } from "../client/use-live.js";
import { usePage } from "../shell/page.js";
import { ErrorNotice } from "../ui/notice.js";
import { Panel } from "../ui/panel.js";

const FIRST_PAGE = 12;
const PAGE = 100;
/** A longer message is folded, since it is mostly a paste. */
const SHOWN_LENGTH = 300;
const TONES = { success: "success", failure: "danger", unknown: "" };

/** The `task`'s part of the trail, or else the trail of one session. It is not shown while there is none. */
export function TrailPanel({ task, archived }: { task?: string; archived?: boolean }) {
  const { m, format } = usePage();
  const [chosen, setChosen] = useState<string>();
  const [limit, setLimit] = useState(FIRST_PAGE);
  const { data, error } = useLive<TrailView>("trail", { slug: archived ? task : chosen, task, limit });
  const isGone = error?.code === "not_found" && !chosen;
  if (isGone || (!error && !(archived ? data?.total : data?.trails.length))) return null;

  const picker = !archived && data && (task || data.trails.length > 1 || data.total === 0) && (
    <select
      aria-label={m.trail.session}
      value={chosen ?? ""}
      onChange={({ currentTarget }) => setChosen(currentTarget.value || undefined)}
    >
      <option value="">{task ? m.trail.ofTask : m.trail.newest}</option>
      {data.trails.map(({ slug, updated_at }) => (
        <option key={slug} value={slug}>
          {format.moment(updated_at)}
        </option>
      ))}
    </select>
  );
  const { entries = [], total = 0 } = data ?? {};

  return (
    <Panel heading={m.trail.heading} aside={picker}>
      <ErrorNotice error={error} />
      <ol class="trail">
        {entries
          .map((entry, index) => <Entry key={`${data?.slug} ${total - entries.length + index}`} entry={entry} />)
          .reverse()}
      </ol>
      {total > entries.length && (
        <button type="button" class="quiet wide" onClick={() => setLimit(limit + PAGE)}>
          {m.trail.more}
        </button>
      )}
    </Panel>
  );
}

function Entry({ entry }: { entry: TrailEntry }) {
  const { m, format } = usePage();
  return (
    <li data-kind={entry.kind}>
      <b>{m.trail.kinds[entry.kind]}</b>
      <div>
        <Details entry={entry} />
      </div>
      <time dateTime={entry.at} title={format.moment(entry.at)}>
        {format.dateAndTime(entry.at)}
      </time>
    </li>
  );
}

function Details({ entry }: { entry: TrailEntry }) {
  const { m } = usePage();
  switch (entry.kind) {
    case "message":
    case "reply":
    case "result":
    case "summary":
    case "plan":
      return (
        <>
          {"question" in entry && <p class="question">{entry.question}</p>}
          {entry.text.length <= SHOWN_LENGTH ? (
            <p>{entry.text}</p>
          ) : (
            <details>
              <summary>{truncate(entry.text, SHOWN_LENGTH / 2)}</summary>
              <p>{entry.text}</p>
            </details>
          )}
        </>
      );
    case "edit":
      return <code>{entry.path}</code>;
    case "run":
      return (
        <details>
          <summary>
            <code>{entry.command}</code>{" "}
            <span class={`badge ${TONES[entry.outcome]}`}>{m.trail.outcomes[entry.outcome]}</span>
          </summary>
          <pre>{entry.output}</pre>
        </details>
      );
    case "commit":
      return (
        <p>
          {entry.hash && <code>{entry.hash}</code>} {entry.subject}
        </p>
      );
    case "stopped":
      return <p>{entry.error}</p>;
    case "task":
      return <p>{entry.slug}</p>;
  }
}
