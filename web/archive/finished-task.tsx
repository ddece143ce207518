import type { ArchivedView } from "../../src/http/wire.js";
import type { Agents } from "../../src/projects/routes/wire.js";
import type { OpenTask } from "../../src/tools/rules/api.js";
import { useLive } from "../client/use-live.js";
import { usePage } from "../shell/page.js";
import { Notice } from "../ui/notice.js";
import { ArchivedPanels } from "./archived-panels.js";

/** What the task's page shows once its task has been archived. `next` is the open task that began last. */
export function FinishedTask({ slug, next, agents }: { slug: string; next?: OpenTask; agents: Agents }) {
  const { m, linkTo } = usePage();
  const summary = useLive<ArchivedView>(`archive/${slug}/summary`);
  if (!summary.data && !summary.error) return null;
  return (
    <>
      <Notice tone="info">
        {summary.data && `${summary.data.left_unfinished ? m.task.closed : m.task.finished} `}
        {next ? (
          <a href={linkTo({ task: next.slug })}>{m.task.goTo(next.title || next.slug)}</a>
        ) : (
          <>
            {m.task.noneOpen} <a href={linkTo({ view: "archive", slug: undefined })}>{m.task.browseArchive}</a>
          </>
        )}
      </Notice>
      <ArchivedPanels slug={slug} summary={summary} agents={agents} />
    </>
  );
}
