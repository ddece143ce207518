import { WARNING_LEVELS } from "../../src/session/rules/usage.js";
import { usePage } from "../shell/page.js";

const LEVELS = ["calm", "warning", "danger"];

export function ContextGauge({ used, limit }: { used: number; limit: number }) {
  const { m, format } = usePage();
  const share = limit > 0 ? used / limit : 0;
  return (
    <div class="gauge" data-level={LEVELS[WARNING_LEVELS.filter((mark) => share >= mark).length]}>
      <p>
        <strong>{format.percent(share)}</strong>
        {m.usage.of(format.compact(used), format.compact(limit))}
      </p>
      <meter class="unseen" aria-label={m.usage.gauge} value={used} max={limit} />
      <div class="track" aria-hidden="true">
        <div class="fill" style={{ width: `${Math.min(1, share) * 100}%` }} />
        {WARNING_LEVELS.map((mark) => (
          <span key={mark} style={{ left: `${mark * 100}%` }}>
            {format.percent(mark)}
          </span>
        ))}
      </div>
    </div>
  );
}
