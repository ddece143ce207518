import { readFileSync, type Stats } from "node:fs";
import { unlessCode } from "../../errors/expected.js";
import { LIMITS } from "../../errors/limits.js";
import { objectId } from "./pack.js";
import type { SnapshotRepository } from "./repository.js";
import { statsOf, UNREADABLE } from "./spelling.js";

const SECRET_FILES = [
  /(^|\/)(\.env([._-][^/]*)?|[^/]+\.env|\.envrc|\.dev\.vars)$/i,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|keytab|ovpn|tfvars|tfvars\.json|tfstate|tfstate\.backup)$/i,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)[\w-]*$/i,
  /(^|\/)([._]netrc|\.npmrc|\.pypirc|\.pgpass|\.my\.cnf|\.htpasswd|\.git-credentials|\.vault-token|kubeconfig)$/i,
  /(^|\/)\.?(secrets?|credentials?|token|client_secret[^/]*|service[_-]?account[^/]*)\.(json|ya?ml|toml|ini|txt)$/i,
  /(^|\/)\.?(secrets?|credentials)$/i,
  /(^|\/)(\.ssh|\.aws|\.gnupg|\.kube|\.secrets)\/|(^|\/)\.docker\/config\.json$/i,
];
const TEMPLATE = /[._-](example|sample|template|dist|pub)(\.env)?$/i;

/** Whether a file with this path usually holds keys or passwords. */
export function looksSecret(path: string): boolean {
  return SECRET_FILES.some((pattern) => pattern.test(path)) && !TEMPLATE.test(path);
}

/** PEM and OpenSSH, also inside a string of JSON, and then PGP's, PuTTY's and age's own formats. */
const KEY_TEXT =
  /-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[nr]|[\w-]{1,20}: [^\n\\]{1,100}(?=[\n\\])){0,200}[A-Za-z0-9+/]{40}|^PuTTY-User-Key-File-\d|AGE-SECRET-KEY-1[A-Z0-9]{58}/;
/** How a key in DER begins, in hex: a sequence, a version, and then an algorithm, a modulus or a curve's secret. */
const KEY_BYTES = /^30(?:[0-7].|81..|82....)0201(?:0030..06|00028[12]|0104(?:20|30|42))/;

function holdsKey(content: Buffer): boolean {
  if (KEY_BYTES.test(content.toString("hex", 0, 12))) return true;
  return (
    ["KEY-", "KEY BLOCK-", "-Key-"].some((word) => content.includes(word)) && KEY_TEXT.test(content.toString("latin1"))
  );
}

const LIST = "secrets";
/** Anything shorter, such as `{}`, is in many files and is no secret. */
const SHORTEST = 8;

/**
 * Knows a secret under any name. It remembers the hash and the inode of each file that has a secret's name, so it also
 * knows that file once it has been copied and added to, or moved and edited.
 */
export class Secrets {
  readonly #repository: SnapshotRepository;
  readonly #known: Set<string>;

  constructor(repository: SnapshotRepository) {
    this.#repository = repository;
    this.#known = new Set(repository.readList(LIST));
  }

  /** `isFollowed` tells content that is in the snapshots anyway, such as that of a template which was only copied. */
  note(paths: readonly string[], isFollowed: (id: string) => boolean): void {
    const factsOf = (path: string): string[] => {
      const stats = statsOf(this.#repository, path);
      if (!stats?.isFile() || stats.size > LIMITS.untrackedFileBytes) return [];
      const version = `version ${stats.ino} ${stats.size} ${stats.ctimeMs}`;
      if (this.#known.has(version)) return [];
      const id = objectId("blob", readFileSync(this.#repository.fullPath(path)));
      const content = stats.size < SHORTEST || isFollowed(id) ? [] : [`content ${stats.size} ${id}`];
      return [version, ...inodeOf(stats), ...content];
    };
    this.#remember(paths.flatMap((path) => unlessCode(UNREADABLE, () => factsOf(path)) ?? []));
  }

  /** Whether an untracked file is a secret, although its name does not say so. */
  holds(path: string, content: Buffer): boolean {
    if (this.#known.has(`path ${path}`) || holdsKey(content)) return true;
    const isCopy = (fact: string): boolean => {
      const [kind, size, id] = fact.split(" ");
      return kind === "content" && objectId("blob", content.subarray(0, Number(size))) === id;
    };
    const isMoved = inodeOf(statsOf(this.#repository, path)).some((fact) => this.#known.has(fact));
    if (!isMoved && (TEMPLATE.test(path) || ![...this.#known].some(isCopy))) return false;
    // It stays one when an editor replaces it.
    this.#remember([`path ${path}`]);
    return true;
  }

  #remember(facts: readonly string[]): void {
    if (facts.length === 0) return;
    for (const fact of facts) this.#known.add(fact);
    this.#repository.create();
    this.#repository.addToList(LIST, facts);
  }
}

/** The number of an inode is used again, so it names a file only together with the time of its birth. */
function inodeOf(stats: Stats | undefined): string[] {
  return stats?.birthtimeMs ? [`inode ${stats.ino} ${stats.birthtimeMs}`] : [];
}
