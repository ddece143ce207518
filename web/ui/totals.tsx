import { usePage } from "../shell/page.js";

/** Three figures in a row, each under its label. */
export function Totals({ totals }: { totals: Record<string, number | undefined> }) {
  const { format } = usePage();
  return (
    <dl class="totals">
      {Object.entries(totals).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd title={format.count(value ?? 0)}>{value === undefined ? "—" : format.compact(value)}</dd>
        </div>
      ))}
    </dl>
  );
}
