import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { confirm, isInteractive } from "../../cli/confirm.js";
import { type Invocation, report } from "../../cli/invocation.js";
import type { CliMessages } from "../../cli/messages/index.js";
import type { TranscriptFormat } from "../../events/transcript.js";
import { isInside, realPath } from "../../files/paths.js";
import { gitTop } from "../../git/checkout.js";
import { HOSTS } from "../../hosts/registry.js";
import { invalid } from "../../schema/fields.js";
import { groupBy } from "../../text/group-by.js";
import { joinLines } from "../../text/lines.js";
import { checkKey } from "../../text/names.js";
import { type FoundTranscript, importTranscript } from "../import-transcript.js";
import { TRAIL_LIFETIME_DAYS } from "../rules/entry.js";

type Found = FoundTranscript & { format: TranscriptFormat };

/** `trail import`. With no `files` it takes the sessions that the hosts have stored for this checkout. */
export async function importTrails(invocation: Invocation, files: readonly string[], yes = false): Promise<void> {
  const { workspace, flags } = invocation;
  const say = invocation.say.trail;
  const { config, root, cwd } = await workspace.runtime();
  if (config.trail === false) throw invalid(() => say.off);
  const found = await (files.length > 0 ? named(files, say) : stored(root.project ?? cwd));
  // Oldest first, so that each finds the one that it continues.
  found.sort((a, b) => statSync(a.file).mtimeMs - statSync(b.file).mtimeMs);

  const byHost = groupBy(found, ({ title }) => title).map(([title, sessions]) => `${title} ${sessions.length}`);
  const summary = found.length > 0 ? say.foundSessions(byHost.join(", ")) : say.noSessions;
  if (found.length > 0 && !yes) {
    if (!isInteractive(flags)) throw invalid(() => `${summary} ${say.needsYes}`);
    if (!(await confirm(`${summary}\n${say.confirmImport(TRAIL_LIFETIME_DAYS)}`, false))) return;
  }

  const added: number[] = [];
  for (const each of found) {
    const transcript = each.format.read(each.file, 0, true);
    added.push(await workspace.within({}, (context) => importTranscript(context, each, transcript)));
  }
  const [sessions, entries] = [added.filter(Boolean).length, added.reduce((sum, count) => sum + count, 0)];
  const text = joinLines(summary, found.length > 0 && say.imported(sessions, entries));
  report(invocation, { ok: true, text, found: found.length, sessions, entries });
}

async function formats(): Promise<Omit<Found, "file" | "session">[]> {
  const loaded = HOSTS.map(async ({ name, title, transcripts }) => {
    const format = await transcripts?.();
    return format ? [{ host: name, title, format }] : [];
  });
  return (await Promise.all(loaded)).flat();
}

async function named(files: readonly string[], say: CliMessages["trail"]): Promise<Found[]> {
  const hosts = await formats();
  return files.map((given) => {
    const file = resolve(given);
    if (!existsSync(file) || !statSync(file).isFile()) throw invalid(() => say.noSuchFile(given));
    const [found] = hosts.flatMap((host) => {
      const head = host.format.head?.(file);
      return head ? { ...host, file, session: checkKey("session", head.session) } : [];
    });
    if (!found) throw invalid(() => say.notATranscript(given));
    return found;
  });
}

async function stored(project: string): Promise<Found[]> {
  // A worktree or another repository may lie inside this one.
  const isHere = (cwd: string): boolean =>
    isInside(cwd, project) && gitTop(realPath(cwd)) === gitTop(realPath(project));
  return (await formats()).flatMap((host) =>
    (host.format.find?.(project, process.env) ?? []).flatMap((file) => {
      const head = host.format.head?.(file);
      return head?.cwd && isHere(head.cwd) ? { ...host, file, session: head.session } : [];
    }),
  );
}
