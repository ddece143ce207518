import type { ComponentChildren } from "preact";
import type { RequestError } from "../client/client.js";
import { usePage } from "../shell/page.js";

export function Notice({ tone, children }: { tone: "info" | "warning" | "error"; children: ComponentChildren }) {
  return (
    <div class={`notice ${tone}`} role={tone === "info" ? "note" : "alert"}>
      {children}
    </div>
  );
}

export function ErrorNotice({ error }: { error?: RequestError }) {
  const { m } = usePage();
  if (!error) return null;
  return <Notice tone="error">{error.code === "offline" ? m.shell.unreachable : error.message}</Notice>;
}
