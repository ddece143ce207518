import { NAME, UNKNOWN } from "../words.js";

// A parser for the part of PowerShell in which nothing but a command can change anything. It has no call operator, no
// redirection to a file, no assignment to a property or a drive, and only the types and methods that are listed here.

export interface PowerShellCommand {
  name: string;
  args: Argument[];
  source: string;
}

export interface Argument {
  /** Without its quotes. `UNKNOWN` stands for what only a run can tell, and `NAME` for a wildcard outside quotes. */
  text: string;
  isBlock?: boolean;
}

/** PowerShell takes these for quotes, dashes, spaces or line ends, or they stand for something here. */
const LOOK_ALIKES = /[\u2013-\u2015\u2018-\u201e\ufdd0\ufdd1]|(?![ \t\n])[\p{Z}\p{Cc}]/u;

const SPACE = /[ \t]*/y;
const BLANK = /(?:\s|#(?!requires)[^\n]*)*/iy;
const STATEMENT_END = /(?=[;\n)}]|$)|(?<=[ \t])(?=#)/y;
const COMMAND_END = /(?=[;\n)}|]|&&|$)|(?<=[ \t])(?=#)/y;
const WORD_END = /(?=[\s;)}|]|&&|$)/y;
const COMMAND_NAME = /[a-z][\w.-]*(?=[\s;)}|]|&&|$)|[?%](?=[ \t{])/iy;
const DISCARD = /(?:[2-6*]>&1|[1-6*]?>[ \t]*\$null)(?=[\s;)}|]|$)/iy;
const BARE = /[\p{L}\p{N}_./\\:*?=+~%^![\]@-]+/uy;

const VARIABLE = /\$(?:(?:env:)?\w+|\?)(?![\p{L}\p{N}:?])/iuy;
/** PowerShell's own variables steer it, so they are never set. */
const OWN_VARIABLE = String.raw`\$(?!ps|ofs\b|\w*(?:preference|encoding)\b)[a-z]\w*`;
const ASSIGNMENT = new RegExp(String.raw`${OWN_VARIABLE}[ \t]*[-+]?=[ \t]*`, "iy");
const COUNTING = new RegExp(String.raw`${OWN_VARIABLE}(?:\+\+|--)`, "iy");
const FOREACH = new RegExp(String.raw`foreach[ \t]*\([ \t]*${OWN_VARIABLE}[ \t]+in[ \t]+`, "iy");

const NUMBER = /-?\d+(?:\.\d+)?(?:[kmg]b)?(?!\w)/iy;
const PREFIX = /(?:-not\b|!|\[(?:int|long|double|string|bool|pscustomobject)\](?![:.[]))[ \t]*/iy;
/** `-as` is missing because a conversion to a stream creates its file. */
const OPERATOR =
  /-(?:[ci]?(?:eq|ne|[gl][te]|(?:not)?(?:like|match|contains|in)|replace|split)|and|or|join|f)\b|\.\.|,|[-+*/%](?![-+=>a-z])/iy;
const MATH = /\[math\]::(?:round|min|max|floor|ceiling|abs)\(/iy;
/** `Replace` is missing because a file has a method of that name. */
const METHOD =
  /\.(?:trim(?:start|end)?|to(?:lower|upper|string)|(?:starts|ends)with|contains|(?:last)?indexof|substring|split|pad(?:left|right)|add(?:days|hours|minutes))\(/iy;
const PROPERTY = /\.[a-z_]\w*(?![\w({])/iy;

class NotUnderstood extends Error {}

/** Every command in the line, however deep, or undefined if any of the line is outside what is parsed here. */
export function parsePowerShell(line: string): PowerShellCommand[] | undefined {
  const text = line.replaceAll("\r\n", "\n");
  if (LOOK_ALIKES.test(text)) return undefined;
  try {
    return new Parser(text).script();
  } catch (error) {
    if (error instanceof NotUnderstood) return undefined;
    throw error;
  }
}

class Parser {
  private at = 0;
  private readonly commands: PowerShellCommand[] = [];

  constructor(private readonly text: string) {}

  script(): PowerShellCommand[] {
    this.statementsUntil(/$/y);
    return this.commands;
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private skip(pattern: RegExp): boolean {
    return this.take(pattern) !== undefined;
  }

  private skipAfterSpace(pattern: RegExp): boolean {
    this.skip(SPACE);
    return this.skip(pattern);
  }

  private need(pattern: RegExp): string {
    const found = this.take(pattern);
    if (found === undefined) throw new NotUnderstood();
    return found;
  }

  /** In a hash table, each statement follows a `key`. */
  private statementsUntil(end: RegExp, key?: RegExp): void {
    for (this.skip(BLANK); !this.skip(end); this.skip(BLANK)) {
      if (this.skip(/;/y)) continue;
      if (key) this.need(key);
      this.statement();
      this.skip(SPACE);
      this.need(STATEMENT_END);
    }
  }

  private statement(): void {
    if (this.skip(/if[ \t]*\(/iy)) {
      do this.conditionAndBlock();
      while (this.skip(/\s*elseif[ \t]*\(/iy));
      if (this.skip(/\s*else\s*\{/iy)) this.statementsUntil(/\}/y);
    } else if (this.skip(FOREACH)) {
      this.conditionAndBlock();
    } else if (!this.skip(COUNTING)) {
      this.skip(ASSIGNMENT);
      do this.pipeline();
      while (this.skipAfterSpace(/(?:&&|\|\|)\s*/y));
    }
  }

  private conditionAndBlock(): void {
    this.skip(/\s*/y);
    this.pipeline();
    this.need(/\s*\)\s*\{/y);
    this.statementsUntil(/\}/y);
  }

  private pipeline(): void {
    if (this.skip(/(?=[a-z?%])/iy)) this.command();
    else this.expression();
    while (this.skipAfterSpace(/\|(?!\|)\s*/y)) this.command();
  }

  private command(): void {
    const start = this.at;
    const name = this.need(COMMAND_NAME);
    const args: Argument[] = [];
    while (!this.skipAfterSpace(COMMAND_END)) {
      if (!this.skip(DISCARD)) args.push(this.argument());
      // To PowerShell `'a'b` is two arguments and `a'b'` is one.
      this.need(WORD_END);
    }
    this.commands.push({ name, args, source: this.text.slice(start, this.at).trim() });
  }

  /** A program gets `a,b` as one word. How it gets any other list depends on the version of PowerShell. */
  private argument(): Argument {
    const start = this.at;
    const first = this.listItem();
    const firstEnd = this.at;
    while (this.skip(/[ \t]*,[ \t]*/y)) this.listItem();
    if (this.at === firstEnd) return first;
    const list = this.text.slice(start, this.at);
    return { text: /^(?:--)?[\w%][\w=%]*(?:,[\w%]+)+$/.test(list) ? list : UNKNOWN };
  }

  private listItem(): Argument {
    if (this.skip(/\{/y)) {
      this.statementsUntil(/\}/y);
      return { text: UNKNOWN, isBlock: true };
    }
    if (!this.skip(/(?=['"$(@])/y)) return { text: this.bareWord() };
    if (this.skip(/\$(?:env:)?\w+[\\/][\w.\\/*-]*/iy)) return { text: UNKNOWN };
    return { text: this.value() };
  }

  private bareWord(): string {
    const switched = this.take(/-\w+:\$(?:true|false)\b/iy);
    if (switched) return switched;
    let text = "";
    do {
      text += this.string() ?? this.need(BARE).replace(/[*?[]/g, NAME);
    } while (!this.skip(/(?=[\s;)}|,&]|$)/y));
    // After this word, PowerShell hands the rest of the line to a program unread.
    if (text.startsWith("--%")) throw new NotUnderstood();
    return text;
  }

  private expression(): void {
    do {
      this.skip(/\s*/y);
      while (this.skip(PREFIX));
      if (!this.skip(NUMBER)) this.value();
    } while (this.skipAfterSpace(OPERATOR));
  }

  /** A string, a variable or a group, with the members and indexes that follow it. */
  private value(): string {
    let text = this.string() ?? this.computed();
    for (; ; text = UNKNOWN) {
      if (this.skip(METHOD)) this.methodArguments();
      else if (this.skip(/\[/y)) this.expressionUntil(/[ \t]*\]/y);
      else if (!this.skip(PROPERTY)) return text;
    }
  }

  private computed(): string {
    if (this.skip(/[$@]\(/y)) this.statementsUntil(/\)/y);
    else if (this.skip(/@\{/y)) this.statementsUntil(/\}/y, /(?:[a-z_]\w*|'[\w ()]*')[ \t]*=[ \t]*/iy);
    else if (this.skip(/\{/y)) this.statementsUntil(/\}/y);
    else if (this.skip(MATH)) this.methodArguments();
    else if (this.skip(/\(\s*/y)) {
      this.pipeline();
      this.need(/\s*\)/y);
    } else this.need(VARIABLE);
    return UNKNOWN;
  }

  private methodArguments(): void {
    if (!this.skip(/\)/y)) this.expressionUntil(/\)/y);
  }

  private expressionUntil(end: RegExp): void {
    this.expression();
    this.need(end);
  }

  private string(): string | undefined {
    if (this.skip(/'/y)) {
      const text = this.need(/[^']*(?:''[^']*)*/y);
      this.need(/'/y);
      return text.replaceAll("''", "'");
    }
    if (!this.skip(/"/y)) return undefined;
    let text = "";
    while (!this.skip(/"(?!")/y)) text += this.stringPiece();
    return text;
  }

  private stringPiece(): string {
    if (this.skip(/""/y)) return '"';
    if (this.skip(/`[^u]|\$[\p{L}\p{N}_?^$:]/uy)) return UNKNOWN;
    if (!this.skip(/\$\(/y)) return this.need(/[^"`$]+|\$(?!\{)/y);
    const start = this.at;
    this.statementsUntil(/\)/y);
    // PowerShell finds the end of this by counting parentheses, even those in quotes and comments.
    if (/['"#]/.test(this.text.slice(start, this.at))) throw new NotUnderstood();
    return UNKNOWN;
  }
}
