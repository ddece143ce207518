import { useLayoutEffect, useRef } from "preact/hooks";
import type { Tags } from "../../src/http/wire.js";
import type { SessionMatch } from "../../src/session/routes/wire.js";
import { useLive } from "../client/use-live.js";
import { SessionMatches } from "../session/session-matches.js";
import { usePage } from "../shell/page.js";
import { endOfDay } from "../shell/route.js";
import { ErrorNotice } from "../ui/notice.js";
import { ArchiveRows } from "./archive-rows.js";
import { ArchivedTask } from "./archived-task.js";
import { DateGroups } from "./date-groups.js";
import { useArchive } from "./use-archive.js";

/** The list stays mounted beside a task, so that going back finds its pages and folds as they were. */
export function ArchiveView() {
  const { m, format, route, go } = usePage();
  const { slug, file, q, tag, until } = route;
  const words = q?.trim() || undefined;
  const before = until && endOfDay(until);
  const { data, error, loadMore } = useArchive(words, tag, before);
  // Sessions have no tags.
  const search = words && !tag ? "sessions/search" : undefined;
  const { data: sessions = [], error: sessionsError } = useLive<SessionMatch[]>(search, { q: words, before });

  return (
    <div class="archive" data-detail={slug !== undefined || undefined}>
      <section class="stack archive-list" aria-label={m.archive.heading}>
        <div class="archive-head">
          <h1>{m.archive.heading}</h1>
          <span role="status">
            {data ? m.archive.total(data.total) : !error && m.archive.loading}
            {sessions.length > 0 && ` · ${m.session.total(sessions.length)}`}
          </span>
        </div>
        <div class="filters">
          <input
            type="search"
            aria-label={m.archive.search}
            placeholder={m.archive.search}
            value={q ?? ""}
            onInput={(event) => go({ q: event.currentTarget.value || undefined }, { replace: true })}
          />
          <TagFilter />
          <DateFilter />
        </div>
        <ErrorNotice error={error ?? sessionsError} />
        {data && (data.items.length > 0 || sessions.length === 0) && (
          <div class="panel">
            {data.items.length === 0 && (
              <p class="empty">{data.q || tag || until ? m.archive.noMatch : m.archive.none}</p>
            )}
            {data.q ? (
              <ArchiveRows items={data.items} query={data.q} />
            ) : (
              <DateGroups items={data.items} partial={data.hasMore} />
            )}
          </div>
        )}
        {data?.hasMore && (
          <div class="paging">
            <button type="button" onClick={loadMore}>
              {m.archive.more}
            </button>
            <small>{m.archive.shown(format.count(data.items.length), format.count(data.total))}</small>
          </div>
        )}
        {words && sessions.length > 0 && <SessionMatches matches={sessions} query={words} />}
      </section>
      {slug !== undefined && <ArchivedTask key={slug} slug={slug} file={file} />}
    </div>
  );
}

function DateFilter() {
  const { m, route, go } = usePage();
  const box = useRef<HTMLInputElement>(null);
  // A half-typed date reads as empty, and setting the box to that would wipe it. So it is set only when it disagrees.
  useLayoutEffect(() => {
    const day = route.until?.slice(0, 10) ?? "";
    if (box.current && box.current.value !== day) box.current.value = day;
  }, [route.until]);
  return (
    <label>
      {m.archive.until}
      <input
        ref={box}
        type="date"
        max="9998-12-31"
        onChange={(event) => go({ until: event.currentTarget.value || undefined }, { replace: true })}
      />
    </label>
  );
}

function TagFilter() {
  const { m, format, route, go } = usePage();
  const { data: tags = [] } = useLive<Tags>("tags");
  const isUnused = route.tag !== undefined && !tags.some(({ tag }) => tag === route.tag);
  return (
    <select
      aria-label={m.archive.tag}
      value={route.tag ?? ""}
      onChange={(event) => go({ tag: event.currentTarget.value || undefined }, { replace: true })}
    >
      <option value="">{m.archive.allTags}</option>
      {isUnused && <option>{route.tag}</option>}
      {tags.map(({ tag, count }) => (
        <option key={tag} value={tag}>
          {tag} ({format.count(count)})
        </option>
      ))}
    </select>
  );
}
