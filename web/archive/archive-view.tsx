import { useLayoutEffect, useRef } from "preact/hooks";
import type { Tags } from "../../src/http/wire.js";
import { startOfDay } from "../../src/text/time.js";
import { useLive } from "../client/use-live.js";
import { usePage } from "../shell/page.js";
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
  const before = until && startOfDay(new Date(`${until}T00:00`), 1).toISOString();
  const { data, error, loadMore } = useArchive(words, tag, before);

  return (
    <div class="archive" data-detail={slug !== undefined || undefined}>
      <section class="stack archive-list" aria-label={m.archive.heading}>
        <div class="archive-head">
          <h1>{m.archive.heading}</h1>
          <span role="status">{data ? m.archive.total(data.total) : !error && m.archive.loading}</span>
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
        <ErrorNotice error={error} />
        {data && (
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
    if (box.current && box.current.value !== (route.until ?? "")) box.current.value = route.until ?? "";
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
