import { isReplacedNote, withoutBoilerplate } from "../../task/rules/notes.js";
import { TASK_FILES, type Task } from "../../task/rules/task.js";
import { oneLine, safeCut } from "../../text/lines.js";

// Stores index and match only the tokens made here, so every store finds the same tasks, and nothing that a user
// types ever reaches a query language.

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー";
/** Most words are found by this alone, which is many times quicker than asking for a character's script. */
const ASCII_WORD = "[a-z0-9]+(?![a-z0-9\\u{80}-\\u{10ffff}])";
/** A word, or a run of a script that has no spaces. The `++` of `c++` and the `#` of `c#` belong to their word. */
const RUN = lazily(
  `(?! )(?:(?:${ASCII_WORD}|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+)(?:\\+\\+|#)?|[${UNSPACED}]+)`,
  "gu",
);
const STARTS_UNSPACED = lazily(`^[${UNSPACED}]`, "u");
const SYMBOL = lazily("(?![a-z0-9 ])[\\p{P}\\p{S}]", "gu");
const SNIPPET_LEAD = 40;
const SNIPPET_LENGTH = 160;
const PIECE_LENGTH = 64 * 1024;
/** Longer than any keyword, so that a phrase is whole in some piece. */
const PIECE_OVERLAP = 1024;

/** Tokens that must follow each other. */
export interface Term {
  tokens: string[];
  /** Whether the last token may be just the start of a word. */
  prefix: boolean;
}

/** What is searched of one task, from the weightiest part to the lightest. */
export interface SearchDocument {
  title: string;
  todos: string;
  /** By file name. */
  notes: Record<string, string>;
}

export function isSearchedNote(file: string): boolean {
  return /\.(md|txt)$/i.test(file) && file !== TASK_FILES.work_order && !isReplacedNote(file);
}

export function searchDocument(
  task: Pick<Task, "slug"> & Partial<Task>,
  notes: Record<string, string>,
): SearchDocument {
  const files = new Set([task, ...(task.todos ?? [])].flatMap((each) => each.files ?? []));
  const todos = (task.todos ?? []).map((todo) =>
    [todo.key, todo.content, todo.check, todo.reason].filter(Boolean).join(" "),
  );
  return {
    title: [task.title, ...(task.tags ?? []), task.slug].filter(Boolean).join(" · "),
    todos: [...todos, ...(task.rules ?? []), task.cwd, ...files].filter(Boolean).join("; "),
    notes: Object.fromEntries(Object.entries(notes).map(([file, text]) => [file, withoutBoilerplate(text)])),
  };
}

/** The tokens to index for `text`: its words in order, then each symbol that it holds, once. */
export function indexTokens(text: string): string[] {
  const folded = fold(text);
  return wordTokens(folded).concat(symbolTokens(folded));
}

/** Every term must match. Symbols only separate words, unless a search word has nothing else. */
export function searchTerms(keyword: string): Term[] {
  const words = fold(keyword).split(/\s+|(?<=\p{L})[,;、。](?=\p{L})/u);
  return [...new Set(words)].flatMap((word): Term[] => {
    const tokens = wordTokens(word);
    if (tokens.length === 0) return symbolTokens(word).map((token) => ({ tokens: [token], prefix: false }));
    // In the text the run may go on, so it cannot be required to end here.
    const endsInPairs = new RegExp(`[${UNSPACED}]{2}[^\\p{L}\\p{N}]*$`, "u").test(word);
    return [{ tokens: endsInPairs ? tokens.slice(0, -1) : tokens, prefix: !endsInPairs }];
  });
}

/** For text that is searched without an index. */
export function holdsEveryTerm(texts: readonly string[], terms: readonly Term[]): boolean {
  let missing = terms.map(termPattern);
  for (const text of texts) missing = findTerms(text, missing).missing;
  return terms.length > 0 && missing.length === 0;
}

/** The file that holds the most search words, and its text around the first of them. */
export function bestSnippet(document: SearchDocument, terms: readonly Term[]): { file: string; snippet: string } {
  const patterns = terms.map(termPattern);
  const sources: [string, string][] = [
    ...Object.entries(document.notes),
    [TASK_FILES.state, `${document.title} · ${document.todos}`],
  ];
  const found = sources.map(([file, text]) => ({ file, text, ...findTerms(text, patterns) }));
  const best = found.reduce((best, next) => (next.missing.length < best.missing.length ? next : best));

  const { piece, index, isFirst } = best.first ?? { piece: best.text, index: 0, isFirst: true };
  const start = safeCut(piece, Math.max(0, index - SNIPPET_LEAD));
  const end = safeCut(piece, start + SNIPPET_LENGTH);
  const snippet = `${start > 0 || !isFirst ? "…" : ""}${oneLine(piece.slice(start, end))}${end < piece.length ? "…" : ""}`;
  return { file: best.file, snippet };
}

interface Found {
  missing: RegExp[];
  /** The earliest match, in the piece of the text that holds it. */
  first?: { piece: string; index: number; isFirst: boolean };
}

/** Goes through `text` a piece at a time, so that a large note is never copied whole, and stops once all is found. */
function findTerms(text: string, patterns: readonly RegExp[]): Found {
  const found: Found = { missing: [...patterns] };
  for (let start = 0; start < text.length && found.missing.length > 0; ) {
    const piece = text.slice(start, start + PIECE_LENGTH + 2 * PIECE_OVERLAP);
    const folded = fold(piece);
    const hits = found.missing.map((pattern) => folded.search(pattern));
    found.missing = found.missing.filter((_, n) => hits[n] === -1);
    const index = Math.min(...hits.filter((hit) => hit >= 0));
    if (index < folded.length)
      found.first ??= {
        piece: folded.length === piece.length ? piece : piece.normalize("NFKC"),
        index,
        isFirst: start === 0,
      };
    // The next piece must not begin in the middle of a word.
    start += PIECE_LENGTH + Math.max(0, piece.slice(PIECE_LENGTH, PIECE_LENGTH + PIECE_OVERLAP).search(/\W/));
  }
  return found;
}

/** Without case, width or accents. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase();
}

/** A run without spaces gives every pair of neighbours and then its last character: each character starts a token. */
function wordTokens(folded: string): string[] {
  const tokens: string[] = [];
  for (const run of folded.match(RUN()) ?? []) {
    if (run < "\x80" || !STARTS_UNSPACED().test(run)) tokens.push(run);
    else
      for (const [index, character] of [...run].entries()) {
        if (index > 0) tokens[tokens.length - 1] += character;
        tokens.push(character);
      }
  }
  return tokens;
}

function symbolTokens(folded: string): string[] {
  return [...new Set(folded.match(SYMBOL()))].map((symbol) => `§${symbol.codePointAt(0)}`);
}

/** Finds a term in folded text. */
export function termPattern({ tokens }: Term): RegExp {
  const [first = ""] = tokens;
  if (first.startsWith("§")) return new RegExp(`\\u{${Number(first.slice(1)).toString(16)}}`, "u");
  const unspaced = STARTS_UNSPACED();
  const pieces = tokens.map((token, index) =>
    unspaced.test(token) && index < tokens.length - 1 ? [...token][0] : token.replaceAll("+", "\\+"),
  );
  return new RegExp((unspaced.test(first) ? "" : "(?<![a-z0-9])") + pieces.join("[^\\p{L}\\p{N}]*"), "u");
}

/** Classes of Unicode take a while to build, and a hook needs none of these. */
function lazily(source: string, flags: string): () => RegExp {
  let pattern: RegExp | undefined;
  return () => {
    pattern ??= new RegExp(source, flags);
    return pattern;
  };
}
