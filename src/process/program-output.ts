import { stripVTControlCharacters } from "node:util";

/** For another program's output. Its progress bars return the carriage, which here starts a line. */
export function withoutColours(output: string): string {
  return stripVTControlCharacters(output).replace(/\r\n?/g, "\n");
}
