import { Icon } from "../ui/icon.js";
import { Notice } from "../ui/notice.js";
import { usePage } from "./page.js";

/** A plain form, since submitting one puts the token into the address, rightly encoded. */
export function TokenForm({ hasChanged }: { hasChanged: boolean }) {
  const { m } = usePage();
  return (
    <main>
      <div class="panel vacant token-form" role={hasChanged ? "alert" : undefined}>
        <Icon name="keel" />
        <h1>{hasChanged ? m.token.changed : m.token.heading}</h1>
        <p class="hint">{hasChanged ? m.token.changedHint : m.token.hint}</p>
        {/* A tab that was open cannot tell who holds the port now, so it offers no way to send a token there. */}
        {!hasChanged && (
          <form class="stack">
            {new URLSearchParams(location.search).has("token") && <Notice tone="error">{m.errors.unauthorized}</Notice>}
            <input name="token" aria-label={m.token.label} placeholder={m.token.label} autocomplete="off" required />
            <button type="submit" class="primary">
              {m.token.open}
            </button>
          </form>
        )}
      </div>
    </main>
  );
}
