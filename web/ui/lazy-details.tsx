import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

/** Its children are mounted, and so ask the server, only while it is open. */
export function LazyDetails({ summary, children }: { summary: string; children: ComponentChildren }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children}
    </details>
  );
}
