import { maskSecrets } from "../secrets/mask.js";
import { oneLine } from "../text/lines.js";
import type { Notification } from "./notification.js";

const MAX_MESSAGE = 500;

/** The message is cut to size only afterwards, since half a secret may no longer look like one. */
export async function maskNotification({ event, title, message, project, agent }: Notification): Promise<Notification> {
  // Taken whole, "auth-token: needs permission" would read as a secret's name and its value.
  const titleParts = await Promise.all(title.split(/(: )(?!.*: )/).map((part) => maskSecrets(part)));
  return {
    event,
    title: oneLine(titleParts.join("")),
    message: oneLine(await maskSecrets(message), MAX_MESSAGE),
    project: project && {
      ...project,
      name: await maskSecrets(project.name),
      folder: await maskSecrets(project.folder),
    },
    agent: agent && {
      ...agent,
      detail: agent.detail && (await maskSecrets(agent.detail)),
      task: agent.task && (await maskSecrets(agent.task)),
    },
  };
}
