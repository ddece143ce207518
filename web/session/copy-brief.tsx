import { useState } from "preact/hooks";
import { RequestError } from "../client/client.js";
import { useConnection } from "../client/connection.js";
import { usePage } from "../shell/page.js";
import { ErrorNotice } from "../ui/notice.js";

type Brief = { text?: string; isCopied?: boolean; error?: RequestError };

/** It shows what it has copied. A frame, or plain HTTP from another machine, has no clipboard, so there that is the way. */
export function CopyBrief({ id }: { id: string }) {
  const { m } = usePage();
  const { client } = useConnection();
  const [{ text, isCopied, error }, setBrief] = useState<Brief>({});
  async function copy() {
    const brief = client.get<string>("session/brief", { id });
    const [loaded, copied] = await Promise.allSettled([brief, toClipboard(brief)]);
    if (loaded.status === "rejected") setBrief({ error: RequestError.from(loaded.reason) });
    else setBrief({ text: loaded.value, isCopied: copied.status === "fulfilled" });
  }

  return (
    <>
      <button type="button" title={m.session.copyHint} onClick={copy}>
        {m.session.copy}
      </button>
      <ErrorNotice error={error} />
      {text !== undefined && (
        <details class="brief" open={!isCopied}>
          <summary>
            <span role="status">{isCopied ? m.session.copied : m.session.notCopied}</span>
          </summary>
          <pre>{text}</pre>
        </details>
      )}
    </>
  );
}

/** Safari allows a write only during the click, so the clipboard is handed a promise. */
async function toClipboard(text: Promise<string>): Promise<void> {
  const type = "text/plain";
  await navigator.clipboard.write([new ClipboardItem({ [type]: text.then((whole) => new Blob([whole], { type })) })]);
}
