import { dirname } from "node:path";
import { mainCheckout } from "../../git/checkout.js";
import type { ProbeResult } from "../../hosts/hooks/answer-hook.js";
import { HOOKED_HOSTS, HOSTS } from "../../hosts/registry.js";
import { examineNotifications } from "../../notifications/commands/doctor.js";
import { examineSnapshots } from "../../proof/commands/doctor.js";
import { joinLines } from "../../text/lines.js";
import { VERSION } from "../../version.js";
import type { InstallFlags } from "../install/install.js";
import { type Invocation, invoke } from "../invocation.js";
import { print, printable, printableJson } from "../terminal.js";
import { type Finding, problem } from "./finding.js";
import { examineHost } from "./host.js";
import { examineWorkspace } from "./workspace.js";

/** Exits 1 if anything is broken now. A fault that a hook met earlier is only a warning. */
export async function doctor(invocation: Invocation, target: InstallFlags): Promise<void> {
  const { paint, flags } = invocation;
  const findings = target.dir ? await examineNamedFolder(invocation, target) : await examineProject(invocation);

  const healthy = findings.every(({ level }) => level !== "error");
  if (!healthy) process.exitCode = 1;
  const marks = { ok: paint.green("✓"), warning: paint.yellow("!"), error: paint.red("✗") };
  const view = ({ level, message, fix }: Finding): string =>
    `${marks[level]} ${printable(message)}${fix ? `\n  ${paint.dim(fix)}` : ""}`;
  print(
    flags.json
      ? printableJson({ ok: healthy, version: VERSION, findings })
      : joinLines(`Taskkeel ${VERSION}`, ...findings.map(view)),
  );
}

async function examineProject(invocation: Invocation): Promise<Finding[]> {
  const { say } = invocation;
  const findings: Finding[] = [];
  let used: ProbeResult | undefined;
  for (const host of HOOKED_HOSTS) {
    for (const global of [false, true]) {
      const result = await examineHost(invocation, host, { global });
      findings.push(...result.findings);
      used ??= result.probed;
    }
  }
  if (findings.length === 0) findings.push(problem(say.doctor.noHost, say.doctor.runInit("").trimEnd(), "warning"));

  const { root, scope } = invocation.workspace;
  // From a worktree, the host may have been examined in the main checkout.
  const main = mainCheckout(root.checkout);
  const differs = used && ((used.root !== root.path && dirname(used.root) !== main) || used.scope !== scope);
  if (used && differs)
    findings.push(
      problem(say.doctor.otherWorkspace(say.doctor.place(used.root, used.scope)), say.doctor.passFlags, "warning"),
    );
  findings.push(...(await examineWorkspace(used && differs ? await invoke(used) : invocation)));
  return [...findings, ...examineSnapshots(invocation), ...(await examineNotifications(invocation))];
}

/** With `--dir`, the host must be there, and it has a workspace of its own. */
async function examineNamedFolder(invocation: Invocation, flags: InstallFlags): Promise<Finding[]> {
  const hosts = HOSTS.filter(({ capabilities }) => capabilities.installsInto === "named_folder");
  const reports = hosts.map((host) => examineHost(invocation, host, flags));
  return (await Promise.all(reports)).flatMap(({ findings }) => findings);
}
