import { delimiter, dirname } from "node:path";
import { describeError } from "../../errors/errors.js";
import type { ProbeResult } from "../../hosts/hooks/answer-hook.js";
import type { Host } from "../../hosts/host.js";
import type { Change } from "../../hosts/install/file-change.js";
import type { Setup } from "../../hosts/install/installer.js";
import { readLauncher } from "../../hosts/install/launcher.js";
import { probeProcess, probeServer } from "../../hosts/install/probe.js";
import { userLauncher, writeUserFolder } from "../../hosts/install/user-folder.js";
import { isOnPath } from "../../process/on-path.js";
import { VERSION } from "../../version.js";
import { type Connection, connect, connectionOf, projectFolder, thisMachine } from "../install/connection.js";
import type { InstallFlags } from "../install/install.js";
import { settingsCheckout } from "../install/saved-workspace.js";
import type { Invocation } from "../invocation.js";
import { type Finding, ok, problem } from "./finding.js";

interface HostReport {
  findings: Finding[];
  /** Where the host keeps its tasks, if it could be asked. */
  probed?: ProbeResult;
}

/** A host that is not connected in this project has no findings. */
export async function examineHost(invocation: Invocation, host: Host, flags: InstallFlags): Promise<HostReport> {
  const { m, language } = invocation;
  const say = invocation.say.doctor;
  const title = flags.global ? say.global(host.title) : host.title;
  const connection = await connectionOf(invocation, host, flags, await settingsCheckout(host, projectFolder()));
  const { installer, project, nextStep } = connection;
  const rerun = say.runInit(
    flags.dir ? `${host.name} --dir "${flags.dir}"` : `${host.name}${flags.global ? " --global" : ""}`,
  );
  const findings: Finding[] = [];

  try {
    const setup = installer.inspect(connection, withOwnNode(process.env));
    if (!setup) return { findings: flags.dir ? [problem(say.notInstalled(title), rerun)] : [] };
    const { server, hook, plugin, switchedOff = [] } = setup;
    if (!plugin) {
      const outdated = outdatedFiles(connection);
      findings.push(outdated.length > 0 ? problem(say.outdated(title, outdated), rerun) : ok(say.settingsOk(title)));
    }
    for (const { file, key } of switchedOff)
      findings.push(problem(say.switchedOff(title, key, file), say.removeSetting));
    for (const { message, fix } of installer.conflicts?.(project, language) ?? []) findings.push(problem(message, fix));

    const trust = await installer.trust?.(project);
    if (trust === "missing") findings.push(problem(say.untrusted(title), nextStep));
    if (trust === "unknown") findings.push(problem(say.trustUnknown(title), nextStep, "warning"));

    const needsPath = [server, hook].some((part) => part?.command === "node");
    if (needsPath && !isOnPath("node")) findings.push(problem(say.noNodeOnPath(title), say.useGlobal, "warning"));

    const started = await startParts(invocation, { name: host.name, title, rerun }, setup);
    return { ...started, findings: [...findings, ...started.findings] };
  } catch (error) {
    return { findings: [...findings, problem(describeError(error, m), `${say.mendFile} ${rerun}`)] };
  }
}

/** An install is current if `init` would change nothing in it. */
function outdatedFiles(connection: Connection): string[] {
  const machine = thisMachine();
  const differs = ({ before, after }: Change): boolean => withoutNodePath(before) !== withoutNodePath(after);
  const changes = connect(connection, machine).filter(differs);
  if (connection.isGlobal)
    changes.push(...writeUserFolder({ ...machine, node: readLauncher(userLauncher())?.node ?? machine.node }));
  return changes.filter(({ effect }) => effect).map(({ path }) => path);
}

/** Which Node the settings name is not what makes them current. If it has gone, the part that needs it fails to start. */
function withoutNodePath(settings: string | undefined): string | undefined {
  return settings?.replace(/("(?:command|node)": ?")[^"]*[/\\]node(?:\.exe)?"/g, '$1node"');
}

/** This shell may lack a Node that the host's has. */
function withOwnNode(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return isOnPath("node") ? env : { ...env, PATH: [env.PATH, dirname(process.execPath)].join(delimiter) };
}

/** Starts each part of Taskkeel just as the host would. `rerun` is the advice to run `init` again. */
async function startParts(
  { m, say: { doctor: say } }: Invocation,
  { name, title, rerun }: Record<"name" | "title" | "rerun", string>,
  { server, hook, plugin }: Setup,
): Promise<HostReport> {
  const findings: Finding[] = [];
  async function start<T extends { version: string }>(
    part: string,
    probe: () => T | Promise<T>,
  ): Promise<T | undefined> {
    try {
      const answer = await probe();
      if (answer.version === VERSION) findings.push(ok(say.answers(title, part)));
      else findings.push(problem(say.otherVersion(title, part, answer.version), rerun));
      return answer;
    } catch (error) {
      findings.push(problem(say.doesNotStart(title, part, describeError(error, m)), `${rerun} ${say.needsNode}`));
      return undefined;
    }
  }

  if (plugin) {
    const probe = () => ({ ...probeProcess<{ summary: string }>(plugin.process), version: plugin.version });
    const answer = await start(say.plugin, probe);
    if (answer) findings.push(ok(answer.summary));
  }
  const ofServer = server && (await start(say.server, () => probeServer(name, server)));
  const ofHook = hook && (await start(say.hook, () => probeProcess(hook)));
  if (ofServer && ofHook && (ofServer.store !== ofHook.store || ofServer.scope !== ofHook.scope)) {
    const place = ({ store, scope }: ProbeResult): string => say.place(store, scope);
    findings.push(problem(say.disagree(title, place(ofServer), place(ofHook)), say.removeOverride));
  }
  return { findings, probed: ofServer ?? ofHook };
}
