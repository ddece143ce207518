import { useMemo, useState } from "preact/hooks";
import { markOf } from "../../src/steering/rules/note-mark.js";
import { isReplacedNote } from "../../src/task/rules/notes.js";
import { NOTES, TASK_FILES } from "../../src/task/rules/task.js";
import { truncate } from "../../src/text/lines.js";
import { TRAIL_FILE } from "../../src/trail/rules/entry.js";
import { useLiveLoad } from "../client/use-live.js";
import { usePage } from "../shell/page.js";
import { newDraft } from "../task/draft.js";
import { EditButton, useRestoredDraft } from "../task/open-editor.js";
import { ErrorNotice } from "../ui/notice.js";
import { Panel } from "../ui/panel.js";
import { Markdown } from "./markdown.js";
import { fileLoader, PURPOSES, purposeOf } from "./task-file.js";

/** A browser takes seconds to lay out a megabyte of text, and does so again whenever the file changes. */
const SHOWN_AT_FIRST = 100_000;

interface FilesPanelProps {
  slug: string;
  files: string[];
  archived?: boolean;
  /** The file to show at first. */
  initial?: string;
}

export function FilesPanel({ slug, files, archived, initial = TASK_FILES.research }: FilesPanelProps) {
  const { m, go } = usePage();
  const [chosen, setChosen] = useState(initial);
  const { data: file, error } = useLiveLoad(
    useMemo(() => fileLoader(slug, chosen, archived), [slug, chosen, archived]),
  );
  const task = file?.task;
  // This panel is on the page of every task, open or archived, so a draft comes back even if its task has finished.
  useRestoredDraft(task?.id);
  const choose = (name: string) => {
    setChosen(name);
    if (archived) go({ file: name }, { replace: true });
  };
  const names = [...new Set([...PURPOSES.map((purpose) => TASK_FILES[purpose]), ...files])].filter(
    (name) => !isReplacedNote(name) && name !== TRAIL_FILE,
  );
  const earlier = files.filter(isReplacedNote);
  const note = NOTES.find((each) => TASK_FILES[each] === file?.name);

  const edit = task && note && !archived && !error && (
    <EditButton draft={() => newDraft("note", task, { file: note, mark: markOf(file.text) }, { text: file.text })}>
      {m.files.edit}
    </EditButton>
  );
  return (
    <Panel heading={m.files.heading} aside={edit}>
      <div class="file-tabs">
        {names.map((name) => {
          const purpose = purposeOf(name);
          return (
            <button key={name} type="button" aria-pressed={name === chosen} onClick={() => choose(name)}>
              {purpose ? m.files.purposes[purpose] : name}
            </button>
          );
        })}
        {earlier.length > 0 && (
          <select
            aria-label={m.files.earlier}
            value={earlier.includes(chosen) ? chosen : ""}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            <option value="" disabled>
              {m.files.earlier}
            </option>
            {earlier.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
      </div>
      {error ? <ErrorNotice error={error} /> : file && <Preview key={file.name} name={file.name} text={file.text} />}
    </Panel>
  );
}

function Preview({ name, text: whole }: { name: string; text: string }) {
  const { m, format } = usePage();
  const [isWhole, setWhole] = useState(false);
  const text = isWhole ? whole : truncate(whole, SHOWN_AT_FIRST);
  const purpose = purposeOf(name);
  const content = /\.md$/i.test(name) ? <Markdown text={text} /> : <pre>{text}</pre>;
  return (
    <div class="preview">
      <small>
        <code>{name}</code>
        {purpose && ` · ${m.files.hints[purpose]}`}
      </small>
      {text.trim() ? content : <p class="empty">{m.files.empty}</p>}
      {!isWhole && whole.length > SHOWN_AT_FIRST && (
        <button type="button" class="quiet wide" onClick={() => setWhole(true)}>
          {m.files.showAll(format.count(whole.length))}
        </button>
      )}
    </div>
  );
}
