import { useState } from "preact/hooks";
import { useAction } from "../client/use-action.js";
import { usePage } from "../shell/page.js";
import { ErrorNotice } from "../ui/notice.js";

/** It shows what it has copied. A frame, or plain HTTP from another machine, has no clipboard, so there that is the way. */
export function CopyBrief({ id }: { id: string }) {
  const { m } = usePage();
  const { run, error } = useAction();
  const [brief, setBrief] = useState<{ text: string; isCopied: boolean }>();
  const copy = () =>
    run(async (client) => {
      const text = client.get<string>("session/brief", { id });
      const isCopied = await toClipboard(text).then(
        () => true,
        () => false,
      );
      setBrief({ text: await text, isCopied });
    });

  return (
    <>
      <button type="button" title={m.session.copyHint} onClick={copy}>
        {m.session.copy}
      </button>
      <ErrorNotice error={error} />
      {brief && (
        <details class="brief" open={!brief.isCopied}>
          <summary>
            <span role="status">{brief.isCopied ? m.session.copied : m.session.notCopied}</span>
          </summary>
          <pre>{brief.text}</pre>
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
