import { useLayoutEffect, useRef } from "preact/hooks";
import { truncate } from "../../src/text/lines.js";
import type { EntryOf, TrailEntry } from "../../src/trail/rules/entry.js";
import { usePage } from "../shell/page.js";

/** A longer message is folded, since it is mostly a paste. */
const SHOWN_LENGTH = 600;
const TONES = { success: "success", failure: "danger", unknown: "" };

interface TrailEntriesProps {
  /** The newest of the `total`, oldest first. */
  entries: TrailEntry[];
  total: number;
  /** The time of the entry to open and scroll to. */
  found?: string;
  onMore(): void;
}

export function TrailEntries({ entries, total, found, onMore }: TrailEntriesProps) {
  const { m } = usePage();
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.querySelector("[data-found]")?.scrollIntoView({ block: "center" }), [found]);
  return (
    <>
      <ol ref={list} class="trail">
        {entries
          .map((entry, index) => (
            <Entry key={total - entries.length + index} entry={entry} isFound={entry.at === found} />
          ))
          .reverse()}
      </ol>
      {total > entries.length && (
        <button type="button" class="quiet wide" onClick={onMore}>
          {m.trail.more}
        </button>
      )}
    </>
  );
}

export function RunResult({ run, isOpen }: { run: EntryOf<"run" | "action">; isOpen?: boolean }) {
  const { m } = usePage();
  return (
    <details open={isOpen}>
      <summary>
        <code>{run.command}</code> <span class={`badge ${TONES[run.outcome]}`}>{m.trail.outcomes[run.outcome]}</span>
      </summary>
      <pre>{run.output}</pre>
    </details>
  );
}

function Entry({ entry, isFound }: { entry: TrailEntry; isFound: boolean }) {
  const { m, format } = usePage();
  return (
    <li data-kind={entry.kind} data-found={isFound || undefined}>
      <b>{m.trail.kinds[entry.kind]}</b>
      <div>
        <Details entry={entry} isOpen={isFound} />
      </div>
      <time dateTime={entry.at} title={format.moment(entry.at)}>
        {format.dateAndTime(entry.at)}
      </time>
    </li>
  );
}

function Details({ entry, isOpen }: { entry: TrailEntry; isOpen: boolean }) {
  const { m } = usePage();
  switch (entry.kind) {
    case "message":
    case "reply":
    case "result":
    case "summary":
    case "plan":
    case "todos":
      return (
        <>
          {"question" in entry && <p class="question">{entry.question}</p>}
          {entry.kind === "message" && entry.refused !== undefined && (
            <p class="question">{m.trail.refused(entry.refused)}</p>
          )}
          {entry.text.length <= SHOWN_LENGTH ? (
            <p>{entry.text}</p>
          ) : (
            <details open={isOpen}>
              <summary>{truncate(entry.text, SHOWN_LENGTH / 2)}</summary>
              <p>{entry.text}</p>
            </details>
          )}
        </>
      );
    case "edit":
      return <code>{entry.path}</code>;
    case "run":
      return <RunResult run={entry} isOpen={isOpen} />;
    case "action":
      return entry.outcome === "success" ? <code>{entry.command}</code> : <RunResult run={entry} isOpen={isOpen} />;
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
