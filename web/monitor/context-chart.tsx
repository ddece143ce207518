import type { UsageView } from "../../src/http/wire.js";
import { WARNING_LEVELS } from "../../src/session/rules/usage.js";
import { usePage } from "../shell/page.js";

/** Responses are evenly spaced, so that an idle night does not squeeze the work into a corner. */
export function ContextChart({ history, limit }: { history: UsageView["history"]; limit: number }) {
  const { m, format } = usePage();
  const top = history.reduce((most, { context }) => Math.max(most, context), limit || 1);
  const x = (index: number) => (100 * index) / Math.max(1, history.length - 1);
  const y = (tokens: number) => 100 - (100 * tokens) / top;
  const line = `M${history.map(({ context }, index) => `${x(index)} ${y(context)}`).join("L")}H100`;
  const compactions = history.flatMap(({ compacted }, index) => (compacted ? [x(index)] : []));

  return (
    <figure class="chart">
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        role="img"
        aria-label={m.usage.chart(history.length, compactions.length)}
      >
        <path class="marks" d={WARNING_LEVELS.map((mark) => `M0 ${y(mark * limit)}H100`).join("")} />
        <path class="area" d={`${line}V100H0z`} />
        <path class="line" d={line} />
        <path class="compactions" d={compactions.map((at) => `M${at} 0V100`).join("")} />
      </svg>
      <figcaption>
        <span>{format.dateAndTime(history[0]?.at ?? "")}</span>
        {compactions.length > 0 && <span class="legend">{m.usage.compactions(compactions.length)}</span>}
        <span>{format.dateAndTime(history.at(-1)?.at ?? "")}</span>
      </figcaption>
    </figure>
  );
}
