/** Differs, in all likelihood, for different texts. */
export function hashText(note: string): number {
  let digest = note.length;
  for (let index = 0; index < note.length; index++) digest = (Math.imul(digest, 31) + note.charCodeAt(index)) | 0;
  return digest;
}
