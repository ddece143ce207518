import { groupBy } from "../../text/group-by.js";
import { oneLine } from "../../text/lines.js";

/** Such as `README.md, src/{db/{pool.ts, query.ts}, main.ts}`, with as many of the first `paths` as fit in `max`: `count` of them. */
export function foldByFolder(paths: readonly string[], max: number): { text: string; count: number } {
  const textFor = (count: number): string => fold(paths.slice(0, count).map((path) => oneLine(path))).join(", ");
  // A binary search, since a path never makes the text shorter.
  let [fits, tooMany] = [0, Math.min(paths.length, max) + 1];
  while (tooMany - fits > 1) {
    const count = Math.floor((fits + tooMany) / 2);
    if (textFor(count).length <= max) fits = count;
    else tooMany = count;
  }
  return { text: textFor(fits), count: fits };
}

function fold(paths: readonly string[]): string[] {
  const groups = groupBy(paths, (path) => path.slice(0, path.indexOf("/", 1) + 1)).flatMap(([folder, inside]) => {
    const below = inside.map((path) => path.slice(folder.length));
    if (folder === "") return below;
    const inner = fold(below);
    return inner.length > 1 ? `${folder}{${inner.join(", ")}}` : folder + inner.join();
  });
  return groups.sort();
}
