import { join } from "node:path";
import { isRecord } from "../../core/arguments/fields.js";
import { excludeFromGit, undoExcludeFromGit } from "../git-exclude.js";
import type { Installation, Installer } from "../installer.js";
import { SettingsFile } from "../settings-file.js";
import { SERVER_NAME } from "./hooks.js";

const SERVERS = ".mcp.json";
const SETTINGS = ".claude/settings.local.json";

/**
 * Teams commit `.mcp.json`, so this machine's path stays in the personal settings, whose `env` the server inherits.
 * Claude Code expands variables in `.mcp.json` too early to see those, so Node does the look-up.
 */
const SERVER = {
  command: "node",
  args: ["--eval", "require(process.env.TASKKEEL_CLI)", "taskkeel", "mcp"],
  alwaysLoad: true,
};
const PERMISSION = `mcp__${SERVER_NAME}`;

export const claudeInstaller: Installer = {
  title: "Claude Code",

  install(installation) {
    const { project, cli } = installation;
    const servers = new SettingsFile(join(project, SERVERS));
    const settings = new SettingsFile(join(project, SETTINGS));

    for (const [key, value] of Object.entries(SERVER)) servers.set(["mcpServers", SERVER_NAME, key], value);
    for (const [name, value] of Object.entries({ TASKKEEL_CLI: cli, ...installation.env })) {
      settings.set(["env", name], value);
    }
    settings.include(["enabledMcpjsonServers"], SERVER_NAME);
    settings.include(["permissions", "allow"], PERMISSION);
    const hooks = hooksFor(installation);
    removeHooks(settings, (event, group) => JSON.stringify(group) !== JSON.stringify(hooks[event]));
    for (const [event, group] of Object.entries(hooks)) settings.include(["hooks", event], group);

    return [servers.change(), settings.change(), ...excludeFromGit(project, SETTINGS)];
  },

  uninstall(project) {
    const servers = new SettingsFile(join(project, SERVERS));
    const settings = new SettingsFile(join(project, SETTINGS));

    servers.remove(["mcpServers", SERVER_NAME]);
    for (const name of ["CLI", "ROOT", "SCOPE"]) settings.remove(["env", `TASKKEEL_${name}`]);
    settings.removeItems(["enabledMcpjsonServers"], (name) => name === SERVER_NAME);
    settings.removeItems(["permissions", "allow"], (rule) => rule === PERMISSION);
    removeHooks(settings, () => true);

    // Settings that remain are personal too, and stay out of git.
    const remaining = settings.change();
    return [
      servers.change(),
      remaining,
      ...(remaining.after === undefined ? undoExcludeFromGit(project, SETTINGS) : []),
    ];
  },
};

function hooksFor({ node, cli }: Installation): Record<string, object> {
  // With `args` no shell is involved, so paths need no quoting.
  const spawned = { type: "command", command: node, args: [cli, "hook", "claude"], timeout: 10 };
  return {
    SessionStart: { hooks: [spawned] },
    PreToolUse: { matcher: `${PERMISSION}__.*`, hooks: [spawned] },
  };
}

/** Removes our handlers from the groups that `chosen` picks, and leaves any others in those groups. */
function removeHooks(settings: SettingsFile, chosen: (event: string, group: unknown) => boolean): void {
  const events = settings.get(["hooks"]);
  for (const event of Object.keys(isRecord(events) ? events : {})) {
    for (const [index, group] of [...settings.items(["hooks", event]).entries()].reverse()) {
      const handlers = isRecord(group) && Array.isArray(group.hooks) ? group.hooks : [];
      if (!handlers.some(isOurs) || !chosen(event, group)) continue;
      if (handlers.every(isOurs)) settings.remove(["hooks", event, index]);
      else settings.removeItems(["hooks", event, index, "hooks"], isOurs);
    }
  }
}

function isOurs(handler: unknown): boolean {
  if (!isRecord(handler)) return false;
  if (handler.type === "mcp_tool") return handler.server === SERVER_NAME;
  return Array.isArray(handler.args) && /taskkeel\.cjs hook claude$/.test(handler.args.join(" "));
}
