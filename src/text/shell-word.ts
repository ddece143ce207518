/** `word` as a POSIX shell needs it written, for a command that a person or a model is shown. */
export function shellWord(word: string): string {
  return /^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
