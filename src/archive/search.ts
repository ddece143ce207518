import type { ArchiveMatch, Paging, ResultPage } from "../store/contract/archive.js";
import type { PassageMatch } from "../tools/rules/api.js";
import type { Runtime } from "../workspace/context.js";
import { readQuestion } from "./rules/question.js";
import type { Term } from "./rules/search.js";
import { isEcho, MAX_PARTIAL_TERMS, searchTrails, type TrailSearch } from "./search-trails.js";

export interface Found extends ResultPage<ArchiveMatch | PassageMatch> {
  /** How many of `total` are passages of sessions. */
  trails: number;
  /** Nothing holds the keyword's whole subject, so these hold its rarer words. */
  partial: boolean;
}

/** Archived tasks and passages of sessions in turns, so that neither buries the other. Sessions have no tags. */
export async function searchEverything(
  runtime: Pick<Runtime, "store" | "scope" | "m" | "clock">,
  { keyword, asked, tag, offset, limit }: Omit<TrailSearch, "partial"> & Paging & { tag?: string | undefined },
): Promise<Found> {
  const { all, subject } = readQuestion(keyword);
  const findTasks = (terms: readonly Term[], paging: Paging): Promise<ResultPage<ArchiveMatch>> =>
    runtime.store.index(runtime.scope).search({ ...paging, terms, tag });

  /** The tasks are those of the first of `choices` that any task holds. */
  async function page(passages: readonly PassageMatch[], choices: readonly Term[][]): Promise<Omit<Found, "partial">> {
    const turnsBefore = (place: number): number => Math.max(Math.ceil(place / 2), place - passages.length);
    let tasks: ResultPage<ArchiveMatch> = { items: [], total: 0 };
    for (const terms of choices)
      if (tasks.total === 0) tasks = await findTasks(terms, { offset: turnsBefore(offset), limit });

    const tasksBefore = (place: number): number => Math.min(turnsBefore(place), tasks.total);
    const items = Array.from({ length: limit }, (_, n) => offset + n).flatMap((place) => {
      const before = tasksBefore(place);
      return (tasksBefore(place + 1) > before ? tasks.items.shift() : passages[place - before]) ?? [];
    });
    return { items, total: tasks.total + passages.length, trails: passages.length };
  }

  const findPassages = async (partial: boolean): Promise<PassageMatch[]> =>
    tag ? [] : searchTrails(runtime, { keyword, asked, partial });
  const passages = await findPassages(false);
  const whole = await page(passages, JSON.stringify(all) === JSON.stringify(subject) ? [all] : [all, subject]);
  const echoes = passages.filter((passage) => isEcho(passage, asked));
  if (whole.total > echoes.length || subject.length < 2) return { ...whole, partial: false };

  const counted = [];
  for (const term of subject.slice(0, MAX_PARTIAL_TERMS))
    counted.push({ term, total: (await findTasks([term], { offset: 0, limit: 0 })).total });
  const rarest = counted.filter(({ total }) => total > 0).sort((a, b) => a.total - b.total);
  const choices = rarest.map((_, dropped) => rarest.slice(0, rarest.length - dropped).map(({ term }) => term));
  const some = await page(await findPassages(true), choices);
  return { ...some, partial: some.total > whole.total };
}
