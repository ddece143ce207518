import { isSearchedNote } from "../../src/archive/rules/search.js";
import { archivedProgress } from "../../src/task/rules/recap.js";
import { usePage } from "../shell/page.js";
import { Highlighted } from "./highlighted.js";
import type { ArchiveItem } from "./use-archive.js";

/** With a `query` the rows are search results, which have no group to give their date. */
export function ArchiveRows({ items, query = "" }: { items: ArchiveItem[]; query?: string }) {
  const { format, route, linkTo } = usePage();
  return (
    <ul class="archive-rows">
      {items.map((item) => (
        <li key={`${item.scope}/${item.slug}`}>
          <a
            href={linkTo({
              scope: item.scope ?? route.scope,
              slug: item.slug,
              file: item.file && isSearchedNote(item.file) ? item.file : undefined,
            })}
            aria-current={item.slug === route.slug && !item.scope}
          >
            <span class="name">
              <b>
                <Highlighted text={item.title || item.slug} query={query} />
              </b>
              {item.tags.map((tag) => (
                <span key={tag} class="badge">
                  {tag}
                </span>
              ))}
            </span>
            <small>
              {archivedProgress(item)} · {(query ? format.moment : format.time)(item.completed_at)}
            </small>
            {item.scope && <code class="snippet">{item.scope}</code>}
            {item.error && <span class="snippet damaged">{item.error}</span>}
            {item.snippet && (
              <span class="snippet">
                <code>{item.file}</code> <Highlighted text={item.snippet} query={query} />
              </span>
            )}
          </a>
        </li>
      ))}
    </ul>
  );
}
