import { usePage } from "../shell/page.js";
import { useTabTitle } from "../shell/use-tab-title.js";
import { ErrorNotice } from "../ui/notice.js";
import { ProjectCard } from "./project-card.js";

export function OverviewView() {
  const { m, projects } = usePage();
  const { data, error, needing } = projects;
  const needs = needing.length > 0 && m.overview.needing(needing.length);
  useTabTitle(needs || m.overview.heading, needing[0]);

  return (
    <div class="stack overview">
      <div class="archive-head">
        <h1>{m.overview.heading}</h1>
        <span aria-live="polite">{data && (needs || m.overview.calm)}</span>
      </div>
      <ErrorNotice error={error} />
      {data?.projects.map((project) => (
        <ProjectCard key={project.id} project={project} />
      ))}
    </div>
  );
}
