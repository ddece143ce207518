import { usePage } from "../shell/page.js";

/** The shares of the limit at which the model is told to save its findings. */
export const MARKS = [0.7, 0.85];
const LEVELS = ["calm", "warning", "danger"];

export function ContextGauge({ used, limit }: { used: number; limit: number }) {
  const { m, format } = usePage();
  const share = limit > 0 ? used / limit : 0;
  return (
    <div class="gauge" data-level={LEVELS[MARKS.filter((mark) => share >= mark).length]}>
      <p>
        <strong>{format.percent(share)}</strong>
        {m.usage.of(format.compact(used), format.compact(limit))}
      </p>
      <meter class="unseen" aria-label={m.usage.gauge} value={used} max={limit} />
      <div class="track" aria-hidden="true">
        <div class="fill" style={{ width: `${Math.min(1, share) * 100}%` }} />
        {MARKS.map((mark) => (
          <span key={mark} style={{ left: `${mark * 100}%` }}>
            {format.percent(mark)}
          </span>
        ))}
      </div>
    </div>
  );
}
