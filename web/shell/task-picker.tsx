import type { Agents } from "../../src/projects/routes/wire.js";
import type { OpenTask } from "../../src/tools/rules/api.js";
import { AgentState, toneOf } from "../agents/agent-state.js";
import { usePage } from "./page.js";

interface TaskPickerProps {
  open: OpenTask[];
  total: number;
  shown?: string;
  agents: Agents;
}

export function TaskPicker({ open, total, shown, agents }: TaskPickerProps) {
  const { m, linkTo } = usePage();
  return (
    <nav class="chips task-chips" aria-label={m.task.picker}>
      {open.map(({ slug, title, progress, checkout }) => {
        const agent = agents.find(({ task }) => task === slug);
        const hasNamesake = open.some((other) => other.slug !== slug && other.title === title);
        return (
          <a key={slug} href={linkTo({ task: slug })} aria-current={slug === shown} data-tone={agent && toneOf(agent)}>
            <b title={title}>{title || slug}</b> <small>{progress}</small>
            {agent && <AgentState agent={agent} />}
            {(hasNamesake || checkout) && <code>{hasNamesake ? slug : checkout}</code>}
          </a>
        );
      })}
      {total > open.length && <small>{m.task.older(total - open.length)}</small>}
    </nav>
  );
}
