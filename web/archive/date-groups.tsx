import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { startOfDay, startOfWeek } from "../../src/text/time.js";
import { type Page, usePage } from "../shell/page.js";
import { Button } from "../ui/button.js";
import { ArchiveRows } from "./archive-rows.js";
import type { ArchiveItem } from "./use-archive.js";

interface Level {
  name: string;
  /** The first day of the period that holds `day`, in local time. */
  start(day: Date): Date;
  label(start: Date, page: Page): string;
}

const LEVELS: readonly Level[] = [
  { name: "year", start: (day) => new Date(day.getFullYear(), 0), label: (start, { format }) => format.year(start) },
  {
    name: "month",
    start: (day) => new Date(day.getFullYear(), day.getMonth()),
    label: (start, { format }) => format.month(start),
  },
  {
    name: "week",
    start: startOfWeek,
    label: (start, { m, format }) => m.archive.week(format.date(start)),
  },
  { name: "day", start: startOfDay, label: (start, { format }) => format.day(start) },
];

interface DateGroupsProps {
  /** Newest first. */
  items: ArchiveItem[];
  /** The last group may go on in a page that is not loaded. */
  partial: boolean;
  depth?: number;
}

export function DateGroups({ items, partial, depth = 0 }: DateGroupsProps) {
  const page = usePage();
  const level = LEVELS[depth];
  if (!level) return <ArchiveRows items={items} />;
  const groups = [...Map.groupBy(items, (item) => level.start(new Date(item.completed_at)).getTime())];

  return (
    <>
      {groups.map(([start, members], index) => {
        const goesOn = partial && index === groups.length - 1;
        const undated = Number.isNaN(start);
        return (
          <Fold
            key={String(start)}
            level={level.name}
            label={undated ? page.m.archive.undated : level.label(new Date(start), page)}
            count={`${page.format.count(members.length)}${goesOn ? "+" : ""}`}
          >
            <DateGroups items={members} partial={goesOn} depth={undated ? LEVELS.length : depth + 1} />
          </Fold>
        );
      })}
    </>
  );
}

interface FoldProps {
  level: string;
  label: string;
  count: string;
  children: ComponentChildren;
}

function Fold({ level, label, count, children }: FoldProps) {
  const [open, setOpen] = useState(true);
  return (
    <div class="fold" data-level={level}>
      <Button icon="fold" aria-expanded={open} onClick={() => setOpen(!open)}>
        {label} <small class="badge">{count}</small>
      </Button>
      {open && children}
    </div>
  );
}
