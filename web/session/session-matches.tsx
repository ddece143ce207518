import type { SessionMatch } from "../../src/session/routes/wire.js";
import { Highlighted } from "../archive/highlighted.js";
import { usePage } from "../shell/page.js";
import { sessionRoute } from "../shell/route.js";
import { Panel } from "../ui/panel.js";

/** Each leads to the best of its passages. */
export function SessionMatches({ matches, query }: { matches: SessionMatch[]; query: string }) {
  const { m, format, linkTo } = usePage();
  const speakers = { user: m.trail.kinds.message, agent: m.trail.kinds.reply, tool: m.activity.kinds.tool };
  return (
    <Panel heading={m.session.heading}>
      <ul class="archive-rows">
        {matches.map(({ session, request, agent, branch, updated_at, passages }) => (
          <li key={session}>
            <a href={linkTo({ ...sessionRoute(session), at: passages[0]?.at })}>
              <span class="name">
                <b>{request ?? m.session.untitled}</b>
                {branch && <span class="badge">{branch}</span>}
              </span>
              <small>{[agent, format.moment(updated_at)].filter(Boolean).join(" · ")}</small>
              {passages.map(({ at, speaker, snippet }) => (
                <span key={at + snippet} class="snippet">
                  <code>{speakers[speaker]}</code> <Highlighted text={snippet} query={query} />
                </span>
              ))}
            </a>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
