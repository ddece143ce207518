import { existsSync } from "node:fs";
import { join } from "node:path";
import { describeError } from "../../errors/errors.js";
import { SERVER_NAME } from "../../hosts/hooks/adapter.js";
import type { HookedHost } from "../../hosts/host.js";
import { HOOKED_HOSTS, HOSTS, namesOf } from "../../hosts/registry.js";
import { isOnPath } from "../../process/on-path.js";
import { invalid } from "../../schema/fields.js";
import { joinLines } from "../../text/lines.js";
import { confirm, isInteractive } from "../confirm.js";
import { type Invocation, report } from "../invocation.js";
import { connectedHosts, projectFolder, thisMachine, workspaceVariables } from "./connection.js";
import { type Applied, type InstallFlags, init, reportApplied, uninstall } from "./install.js";

/** `init` with no host. On a terminal it asks about each that it finds; elsewhere it only names them. */
export async function offerHosts(invocation: Invocation, flags: InstallFlags): Promise<void> {
  const { offer } = invocation.say;
  const found = HOOKED_HOSTS.filter(({ name }) => isOnPath(name) || existsSync(join(projectFolder(), `.${name}`)));
  const asking = isInteractive(invocation.flags);

  const offers: string[] = [];
  for (const host of found) {
    const { name, title } = host;
    if (!asking) offers.push(offer.found(title, name));
    else if (await confirm(offer.connect(title), true)) reportApplied(invocation, await init(invocation, host, flags));
  }

  // Such a client may start its servers anywhere, so the root is named.
  const env = { TASKKEEL_ROOT: invocation.workspace.root.path, ...workspaceVariables(invocation) };
  const { node, cli } = thisMachine();
  const snippet = { mcpServers: { [SERVER_NAME]: { command: node, args: [cli, "mcp"], env } } };
  const hosts = found.length === 0 ? [offer.none(namesOf(HOSTS))] : offers;
  const text = [...hosts, "", offer.otherClients, JSON.stringify(snippet, null, 2)].join("\n");
  report(invocation, { ok: true, text, hosts: namesOf(found), ...snippet });
}

/** `init --global` and `uninstall --global` with no host: every one that is found, or that is connected. */
export async function forEveryHost(
  invocation: Invocation,
  command: "init" | "uninstall",
  flags: InstallFlags,
): Promise<void> {
  const { say } = invocation;
  const isFound = ({ name, paths }: HookedHost): boolean => isOnPath(name) || existsSync(paths.userFolder(process.env));
  const hosts = command === "init" ? HOOKED_HOSTS.filter(isFound) : await connectedHosts(invocation, flags.global);
  if (hosts.length === 0 && command === "init") throw invalid(() => say.offer.none(namesOf(HOOKED_HOSTS)));

  // One host's broken settings are no reason to leave the others as they are.
  const done: Applied[] = [];
  const failures: string[] = [];
  for (const host of hosts) {
    try {
      done.push(await { init, uninstall }[command](invocation, host, flags));
    } catch (error) {
      failures.push(describeError(error, invocation.m));
    }
  }

  // A line that several hosts have is said once, after the last of them.
  const lines = done.filter(({ files }) => files.length > 0).flatMap(({ text }) => text.split("\n"));
  const text = joinLines(...lines.filter((line, index) => index === lines.lastIndexOf(line)));
  const all = { files: done.flatMap(({ files }) => files), listed: done.flatMap(({ listed }) => listed) };
  if (failures.length === 0 || (text && !invocation.flags.json))
    reportApplied(invocation, { ...all, text: text || say.nothingToChange });
  if (failures.length > 0) throw invalid(() => failures.join(" "));
}
