import type { SnapshotRepository } from "./repository.js";

// Git would need several processes for a snapshot, and a file for each object. gitformat-pack(5) describes what is
// written here.

const TYPES = { tree: 2, blob: 3 };
/** A pack is held in memory until it is written. */
const PACK_BYTES = 16 * 1024 * 1024;

export function objectId(type: keyof typeof TYPES, content: Buffer): string {
  const hash = process.getBuiltinModule("node:crypto").createHash("sha1");
  return hash.update(`${type} ${content.length}\0`).update(content).digest("hex");
}

/** Stores objects in a repository. They are there once `flush` has returned. */
export class PackWriter {
  readonly #repository: SnapshotRepository;
  readonly #stored = new Set<string>();
  // Loaded by need, since most hook processes take no snapshot.
  readonly #crypto = process.getBuiltinModule("node:crypto");
  readonly #zlib = process.getBuiltinModule("node:zlib");
  #entries: { id: string; offset: number; data: Buffer }[] = [];
  #bytes = 0;

  constructor(repository: SnapshotRepository) {
    this.#repository = repository;
  }

  /** Returns the object's id. `known` is the id of an object that the repository has, and that this may be. */
  add(type: keyof typeof TYPES, content: Buffer, known?: string): string {
    const id = objectId(type, content);
    if (id === known || this.#stored.has(id)) return id;
    this.#stored.add(id);

    const header: number[] = [];
    let byte = (TYPES[type] << 4) | (content.length & 15);
    for (let rest = content.length >>> 4; rest > 0; rest >>>= 7) {
      header.push(byte | 128);
      byte = rest & 127;
    }
    // For a small file, setting up zlib's full tables would take longer than compressing it.
    const small = content.length < 4096 && { windowBits: 12, memLevel: 4, chunkSize: content.length + 64 };
    const data = Buffer.concat([
      Buffer.from([...header, byte]),
      this.#zlib.deflateSync(content, { level: 1, ...small }),
    ]);
    this.#entries.push({ id, offset: 12 + this.#bytes, data });
    this.#bytes += data.length;
    if (this.#bytes > PACK_BYTES) this.flush();
    return id;
  }

  flush(): void {
    const entries = this.#entries;
    if (entries.length === 0) return;
    const pack = this.#withChecksum([
      Buffer.from("PACK"),
      words([2, entries.length]),
      ...entries.map(({ data }) => data),
    ]);
    const checksum = pack.subarray(-20);

    entries.sort((a, b) => (a.id < b.id ? -1 : 1));
    const ids = Buffer.from(entries.map(({ id }) => id).join(""), "hex");
    let count = 0;
    const fanOut = Array.from({ length: 256 }, (_, first) => {
      while ((ids[count * 20] ?? 256) <= first) count++;
      return count;
    });
    const index = this.#withChecksum([
      words([0xff744f63, 2, ...fanOut]),
      ids,
      words(entries.map(({ data }) => this.#zlib.crc32(data))),
      words(entries.map(({ offset }) => offset)),
      checksum,
    ]);

    // Git sees a pack once its index is there.
    const name = `objects/pack/pack-${checksum.toString("hex")}`;
    this.#repository.write(`${name}.pack`, pack);
    this.#repository.write(`${name}.idx`, index);
    [this.#entries, this.#bytes] = [[], 0];
  }

  #withChecksum(parts: readonly Buffer[]): Buffer {
    const content = Buffer.concat(parts);
    return Buffer.concat([content, this.#crypto.createHash("sha1").update(content).digest()]);
  }
}

function words(values: readonly number[]): Buffer {
  const buffer = Buffer.alloc(values.length * 4);
  for (const [index, value] of values.entries()) buffer.writeUInt32BE(value, index * 4);
  return buffer;
}
