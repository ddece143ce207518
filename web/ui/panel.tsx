import type { ComponentChildren } from "preact";

interface PanelProps {
  heading: string;
  /** What goes opposite the heading. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ heading, aside, children }: PanelProps) {
  return (
    <section class="panel" aria-label={heading}>
      <div class="panel-head">
        <h2>{heading}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}
