const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5z";
const BELL = "M3 11.5h10l-1.25-1.75V6.5a3.75 3.75 0 0 0-7.5 0v3.25zM6.5 13.75h3";

/** Strokes on a 16-unit square. */
const PATHS = {
  keel: "M7.5 1.5l5 7h-5zM1.5 10.5h13l-2.5 2.5H4zM8 13v2",
  light:
    "M8 5.25a2.75 2.75 0 1 0 0 5.5 2.75 2.75 0 0 0 0-5.5zM8 1v1.5M8 13.5V15M1 8h1.5M13.5 8H15M3 3l1 1M12 12l1 1M3 13l1-1M12 4l1-1",
  dark: "M13.75 9.5A6 6 0 0 1 6.5 2.25a6 6 0 1 0 7.25 7.25z",
  bell: BELL,
  muted: `${BELL}M2.5 2.5l11 11`,
  pending: RING,
  in_progress: `${RING}M7 6l3 2-3 2z`,
  completed: `${RING}M5.25 8.25l2 2 3.5-4`,
  blocked: `${RING}M6.5 6v4M9.5 6v4`,
  cancelled: `${RING}M6 6l4 4M10 6l-4 4`,
  verified: "M8 1.75l5.25 2V8c0 3-2.25 5.25-5.25 6.25C5 13.25 2.75 11 2.75 8V3.75zM5.75 8l1.5 1.5 3-3",
  unverified: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.01",
  tool: "M3 4.5L6.5 8 3 11.5M8.5 12H13",
  reply: "M2.25 3h11.5v8H7l-3 2.5V11H2.25z",
  advance: "M3 8.5l3.25 3.25L13 4.5",
  denial: `${RING}M3.75 3.75l8.5 8.5`,
  mode: "M2.5 5h11l-2.5-2.5M13.5 11h-11L5 13.5",
  more: "M3 7.5v1h1v-1zM7.5 7.5v1h1v-1zM12 7.5v1h1v-1z",
  grip: "M5.5 3.5h.5V4h-.5zM10 3.5h.5V4H10zM5.5 7.75h.5v.5h-.5zM10 7.75h.5v.5H10zM5.5 12h.5v.5h-.5zM10 12h.5v.5H10z",
  undo: "M5.5 3L2.5 6l3 3M2.5 6h7.25a3.5 3.5 0 0 1 0 7H7",
  close: "M4 4l8 8M12 4l-8 8",
  worker: "M8 2.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM3 13.5c.5-4.5 9.5-4.5 10 0",
  add: "M8 3v10M3 8h10",
  edit: "M11 2.5L13.5 5 6 12.5l-3.5 1 1-3.5z",
  first: "M3.5 2.5h9M8 13.5V5.5M4.5 9L8 5.5 11.5 9",
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  back: "M13 8H3M7 4L3 8l4 4",
  fold: "M6 4l4 4-4 4",
  folder: "M1.75 3.25H6l1.5 1.75h6.75v7.75H1.75z",
  archive: "M2 3h12v3H2zM3 6v7.5h10V6M6.5 8.75h3",
};

export type IconName = keyof typeof PATHS;

/** Decoration: whatever holds an icon also says what it means. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
