import type { DiffView } from "../../src/http/wire.js";
import type { Todo } from "../../src/task/rules/todo.js";
import { useLive } from "../client/use-live.js";
import { usePage } from "../shell/page.js";
import { LazyDetails } from "../ui/lazy-details.js";
import { ErrorNotice } from "../ui/notice.js";

export function StepDiff({ task, todo }: { task: string; todo: Todo }) {
  const { m } = usePage();
  return (
    <LazyDetails summary={todo.files ? m.diff.files(todo.files) : m.diff.soFar}>
      <Patch task={task} step={todo.id} />
    </LazyDetails>
  );
}

function Patch({ task, step }: { task: string; step: number }) {
  const { m } = usePage();
  const { data, error } = useLive<DiffView>("diff", { task, step });
  const kindOf = (line: string) =>
    /^(diff|index|---|\+\+\+) |^@@/.test(line) ? "header" : { "+": "added", "-": "removed" }[line.charAt(0)];
  return (
    <>
      <ErrorNotice error={error} />
      {data?.patch === "" && <small>{m.diff.none}</small>}
      {data?.patch && (
        <pre class="patch">
          {data.patch.split(/(?<=\n)/).map((line) => (
            <span data-kind={kindOf(line)}>{line}</span>
          ))}
        </pre>
      )}
      {data?.is_cut && <small>{m.diff.cut}</small>}
      {data?.skipped[0] && <small>{m.diff.skipped(data.skipped)}</small>}
    </>
  );
}
