import type { Messages } from "../../messages/index.js";
import type { SpokenEntry, TrailEntry } from "../../trail/rules/entry.js";
import { speakerOf } from "../../trail/rules/render.js";
import { type Sentence, sentencesOf } from "./sentences.js";

interface Candidate extends Sentence {
  entry: SpokenEntry;
  isChosen: boolean;
}

/** A word that has been said counts this much the next time. */
const REPEAT_SHARE = 0.3;
/** A sentence that adds less than this is not worth its room, even if there is room to spare. */
const MIN_VALUE = 0.003;
const GAP = "… ";

/** The parts of a trail that have been chosen for a brief, within a number of characters. */
export class Excerpt {
  room: number;
  readonly #m: Messages;
  readonly #sentences = new Map<SpokenEntry, Candidate[]>();
  readonly #lines = new Map<TrailEntry, string>();
  readonly #timesSaid = new Map<string, number>();
  readonly #elsewhere: string;

  /** `elsewhere` is what the model is given beside this, and is not said again. */
  constructor(room: number, elsewhere: string, m: Messages) {
    this.room = room;
    this.#m = m;
    this.#elsewhere = sentencesOf(elsewhere)
      .map(({ text }) => text)
      .join(" ");
  }

  sentences(entry: SpokenEntry): Candidate[] {
    const isNew = ({ text }: Sentence): boolean =>
      entry.kind === "message" || text.length < 12 || !this.#elsewhere.includes(text);
    const known =
      this.#sentences.get(entry) ??
      sentencesOf(entry.text)
        .filter(isNew)
        .map((each) => ({ ...each, entry, isChosen: false }));
    this.#sentences.set(entry, known);
    return known;
  }

  /** Adds an entry that is one piece, such as a test run, if there is room. */
  addLine(entry: TrailEntry, line: string): boolean {
    if (this.#lines.has(entry)) return true;
    if (!this.spend(`- ${line}\n`.length)) return false;
    this.#lines.set(entry, line);
    return true;
  }

  /** Adds those of the sentences that fit, in their order, until `max` characters are spent. */
  add(sentences: readonly Candidate[], max = this.room): void {
    const floor = this.room - max;
    for (const sentence of sentences) {
      if (sentence.isChosen) continue;
      const cost = this.#costOf(sentence);
      if (this.room - cost < floor || !this.spend(cost)) continue;
      sentence.isChosen = true;
      // An answer is worth no less for using the words of its question.
      if (sentence.entry.kind !== "message") this.count(sentence.words);
    }
  }

  /** Fills the room with the sentences that add the most new words for their length and their weight. */
  fill(weighted: readonly { sentence: Candidate; weight: number }[]): void {
    const valued = ({ sentence, weight }: (typeof weighted)[number]): (typeof weighted)[number] & { value: number } => {
      const novelty = sentence.words.reduce((sum, word) => sum + REPEAT_SHARE ** (this.#timesSaid.get(word) ?? 0), 0);
      const isRepeat = sentence.words.every((word) => this.#timesSaid.has(word));
      return {
        sentence,
        weight,
        value: (weight * novelty * (isRepeat ? REPEAT_SHARE : 1)) / (sentence.text.length + 45),
      };
    };
    // A value only falls, so the best is known once it is still the best after it has been valued again.
    const queue = weighted.map(valued).sort((a, b) => a.value - b.value);
    for (let best = queue.pop(); best && best.value >= MIN_VALUE && this.room > 0; best = queue.pop()) {
      const now = valued(best);
      if (now.value >= Math.max(MIN_VALUE, queue.at(-1)?.value ?? 0)) this.add([now.sentence]);
      else if (now.sentence.text.length < this.room)
        queue.splice(queue.findLastIndex(({ value }) => value <= now.value) + 1, 0, now);
    }
  }

  /** A sentence may open its entry's line, and may split, shorten or close a stretch that an ellipsis stands for. */
  #costOf(sentence: Candidate): number {
    const all = this.sentences(sentence.entry);
    const place = all.indexOf(sentence);
    const gaps = [all[place - 1], all[place + 1]].filter((each) => each?.isChosen === false).length;
    const line = all.some(({ isChosen }) => isChosen) ? -GAP.length : `- ${speakerOf(sentence.entry, this.#m)}`.length;
    return line + sentence.text.length + 1 + gaps * GAP.length;
  }

  /** Takes these words to have been said. */
  count(words: readonly string[]): void {
    for (const word of words) this.#timesSaid.set(word, (this.#timesSaid.get(word) ?? 0) + 1);
  }

  spend(characters: number): boolean {
    if (characters > this.room) return false;
    this.room -= characters;
    return true;
  }

  isWhole(entry: SpokenEntry): boolean {
    return this.sentences(entry).every(({ isChosen }) => isChosen);
  }

  /** In the order of `entries`. The agent's replies run on in one line for as long as nothing comes between them. */
  lines(entries: readonly TrailEntry[]): string[] {
    const lines: string[] = [];
    let lastKind: TrailEntry["kind"] | undefined;
    for (const entry of entries) {
      const all = ("text" in entry && this.#sentences.get(entry)) || [];
      const parts = all.flatMap(({ text, isChosen }, n) =>
        isChosen ? text : all[n - 1]?.isChosen === false ? [] : "…",
      );
      const text = all.some(({ isChosen }) => isChosen) && parts.join(" ");
      const line = this.#lines.get(entry) ?? (text && "text" in entry && speakerOf(entry, this.#m) + text);
      if (!line) continue;
      if (entry.kind === "reply" && lastKind === "reply") lines.push(`${lines.pop()} ${text}`.replaceAll("… …", "…"));
      else lines.push(`- ${line}`);
      lastKind = entry.kind;
    }
    return lines;
  }
}
