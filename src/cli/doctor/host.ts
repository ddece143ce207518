import { delimiter, dirname } from "node:path";
import { describeError } from "../../errors/errors.js";
import type { ProbeResult } from "../../hosts/hooks/answer-hook.js";
import type { Host } from "../../hosts/host.js";
import { effectOf, isFileChange } from "../../hosts/install/file-change.js";
import type { Installation, Installer, Setup } from "../../hosts/install/installer.js";
import { probeProcess, probeServer } from "../../hosts/install/probe.js";
import { readUserLauncher, writeUserFolder } from "../../hosts/install/user-folder.js";
import { isOnPath } from "../../process/on-path.js";
import { VERSION } from "../../version.js";
import { type InstallFlags, installerFor } from "../install/install.js";
import { settingsFolder } from "../install/saved-workspace.js";
import type { Invocation } from "../invocation.js";
import { type Finding, ok, problem } from "./finding.js";

/** One host under examination. */
interface Subject {
  invocation: Invocation;
  title: string;
  installer: Installer;
  installation: Installation;
  isGlobal: boolean;
  /** The advice to run `init` again. */
  rerun: string;
}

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
  const { installer, installation: here } = await installerFor(invocation, host, flags);
  const installation = {
    ...here,
    project: flags.global ? here.project : settingsFolder(host, installer, here.project),
  };
  const rerun = say.runInit(
    flags.dir ? `${host.name} --dir "${flags.dir}"` : `${host.name}${flags.global ? " --global" : ""}`,
  );
  const subject = { invocation, title, installer, installation, isGlobal: flags.global === true, rerun };
  const findings: Finding[] = [];

  try {
    const setup = installer.inspect(installation.project, withOwnNode(process.env));
    if (!setup) return { findings: flags.dir ? [problem(say.notInstalled(title), rerun)] : [] };
    findings.push(...examineSettings(subject));
    for (const { file, key } of setup.switchedOff)
      findings.push(problem(say.switchedOff(title, key, file), say.removeSetting));
    for (const { message, fix } of installer.conflicts?.(installation.project, language) ?? [])
      findings.push(problem(message, fix));

    const trust = await installer.trust?.(installation.project);
    const nextStep = installer.nextStep?.[language];
    if (trust === "missing") findings.push(problem(say.untrusted(title), nextStep));
    if (trust === "unknown") findings.push(problem(say.trustUnknown(title), nextStep, "warning"));

    const needsPath = [setup.server, setup.hook].some((part) => part?.command === "node");
    if (needsPath && !isOnPath("node")) findings.push(problem(say.noNodeOnPath(title), say.useGlobal, "warning"));

    const started = await startParts(subject, host, setup);
    return { ...started, findings: [...findings, ...started.findings] };
  } catch (error) {
    return { findings: [...findings, problem(describeError(error, m), `${say.mendFile} ${rerun}`)] };
  }
}

/** An install is current if `init` would change nothing in it. */
function examineSettings({ invocation, title, installer, installation, isGlobal, rerun }: Subject): Finding[] {
  const say = invocation.say.doctor;
  const given = { ...installation, env: {} };
  const settings = installer
    .install(given)
    .filter(isFileChange)
    .map(({ path, before, after }) => ({ path, before: withoutNodePath(before), after: withoutNodePath(after) }));
  if (settings.length === 0) return [];
  const userFiles = isGlobal ? writeUserFolder({ ...given, node: readUserLauncher()?.node ?? given.node }) : [];
  const outdated = [...settings, ...userFiles].filter(effectOf).map(({ path }) => path);
  return [outdated.length > 0 ? problem(say.outdated(title, outdated), rerun) : ok(say.settingsOk(title))];
}

/** Which Node the settings name is not what makes them current. If it has gone, the part that needs it fails to start. */
function withoutNodePath(settings: string | undefined): string | undefined {
  return settings?.replace(/("(?:command|node)": ?")[^"]*[/\\]node(?:\.exe)?"/g, '$1node"');
}

/** This shell may lack a Node that the host's has. */
function withOwnNode(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return isOnPath("node") ? env : { ...env, PATH: [env.PATH, dirname(process.execPath)].join(delimiter) };
}

/** Starts each part of Taskkeel just as the host would. */
async function startParts({ invocation, title, rerun }: Subject, host: Host, setup: Setup): Promise<HostReport> {
  const say = invocation.say.doctor;
  const findings: Finding[] = [];
  async function attempt<T extends { version: string }>(
    part: string,
    start: () => T | Promise<T>,
  ): Promise<T | undefined> {
    try {
      const answer = await start();
      const { version } = answer;
      findings.push(
        version === VERSION ? ok(say.answers(title, part)) : problem(say.otherVersion(title, part, version), rerun),
      );
      return answer;
    } catch (error) {
      const reason = describeError(error, invocation.m);
      findings.push(problem(say.doesNotStart(title, part, reason), `${rerun} ${say.needsNode}`));
      return undefined;
    }
  }

  const { server, hook, plugin } = setup;
  if (plugin) {
    const start = () => ({ ...probeProcess<{ summary: string }>(plugin.process), version: plugin.version });
    const answer = await attempt(say.plugin, start);
    if (answer) findings.push(ok(answer.summary));
  }
  const ofServer = server && (await attempt(say.server, () => probeServer(host.name, server)));
  const ofHook = hook && (await attempt(say.hook, () => probeProcess(hook)));
  if (ofServer && ofHook && (ofServer.store !== ofHook.store || ofServer.scope !== ofHook.scope)) {
    const place = ({ store, scope }: ProbeResult): string => say.place(store, scope);
    findings.push(problem(say.disagree(title, place(ofServer), place(ofHook)), say.removeOverride));
  }
  return { findings, probed: ofServer ?? ofHook };
}
