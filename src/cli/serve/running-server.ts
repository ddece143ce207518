import { rmSync } from "node:fs";
import { ignoring, unlessRefused } from "../../errors/expected.js";
import { Folder } from "../../files/folder.js";
import { readUserState, userStatePath, writeUserState } from "../../files/user-files.js";
import { passFor } from "../../http/proof.js";
import { processMark, processState } from "../../process/process-mark.js";
import { listedProjects } from "../../projects/project-list.js";
import { sha256 } from "../../store/encoding.js";

// A `serve` of all projects leaves a note in the user's own folder. So a second one never has to trust whatever answers on a port.

const FOLDER = "servers";
const PING_MS = 2000;

/** What a `serve` was asked for. */
export interface ServerWanted {
  project: string;
  token: string;
  host?: string;
  port?: number;
}

/** `key` is what the server proves itself with. */
export function noteRunningServer(home: string, url: string, key: string, wanted: ServerWanted): void {
  const file = userStatePath(home, FOLDER, `${portIn(url)}.json`);
  // The home folder may be read-only. A second `serve` then finds the port taken, and says so.
  unlessRefused(() => writeUserState(file, { url, key, access: accessOf(wanted), process: processMark() }));
}

/** The address of a server that does all that is wanted. `list` puts the project on the user's list. */
export async function findRunningServer(
  home: string,
  wanted: ServerWanted,
  list: () => Promise<unknown>,
): Promise<string | undefined> {
  for (const name of new Folder(userStatePath(home)).list(FOLDER, "files")) {
    const file = userStatePath(home, FOLDER, name);
    const { url, key, access, process } = readUserState(file) ?? {};
    if (typeof url !== "string" || typeof key !== "string" || typeof process !== "string") continue;
    const state = processState(process);
    if (state === "ended") rmSync(file, { force: true });
    const suits = access === accessOf(wanted) && (wanted.port ?? portIn(url)) === portIn(url);
    if (state !== "running" || !suits) continue;
    // Outside Linux, another process may have been given a dead server's number, and anyone may have taken its port.
    // `fetch` rejects with a TypeError if the connection fails.
    if (!(await passFor(url, key, AbortSignal.timeout(PING_MS)).catch(ignoring(TypeError, DOMException)))) continue;
    await list();
    if (listedProjects(home).some(({ id }) => id === wanted.project)) return url;
  }
  return undefined;
}

function accessOf({ host = "127.0.0.1", token }: ServerWanted): string {
  return sha256(`${host} ${token}`).toString("hex");
}

function portIn(url: string): number {
  return Number(URL.parse(url)?.port || 80);
}
