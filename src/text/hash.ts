/** 53 bits that tell texts apart. Loading node:crypto for this would cost every hook process some milliseconds. */
export function hashText(text: string): number {
  let [low, high] = [0x811c9dc5, text.length];
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + low, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** A few characters for a name that is stored, and so can never change. Two texts may well get the same. */
export function nameHash(text: string): string {
  let digest = text.length;
  for (let index = 0; index < text.length; index++) digest = (Math.imul(digest, 31) + text.charCodeAt(index)) | 0;
  return (digest >>> 0).toString(36);
}

/** 64 bits for a name that is stored. Loading node:crypto for this would cost every hook process some milliseconds. */
export function fnv1a(text: string): bigint {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash;
}
