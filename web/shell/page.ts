import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Info } from "../../src/http/wire.js";
import type { useSaves } from "../client/use-saves.js";
import type { Formats } from "../messages/formats.js";
import type { Messages } from "../messages/index.js";
import type { Projects } from "../overview/use-projects.js";
import type { Routing } from "./route.js";

export interface Page extends Routing {
  /** It is missing only if the server has not answered. */
  info?: Info;
  projects: Projects;
  saves: ReturnType<typeof useSaves>;
  m: Messages;
  format: Formats;
  /** Shows a dialog, or with nothing closes it. It keeps the props it was given, so no live update can reach it. */
  showDialog(dialog?: VNode): void;
}

export const PageContext = createContext<Page | undefined>(undefined);

export function usePage(): Page {
  const page = useContext(PageContext);
  if (!page) throw new Error("usePage needs a PageContext");
  return page;
}
