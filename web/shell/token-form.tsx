import { Icon } from "../ui/icon.js";
import { Notice } from "../ui/notice.js";
import { usePage } from "./page.js";

/** A plain form, since submitting one puts the token into the address, rightly encoded. */
export function TokenForm({ hasChanged }: { hasChanged: boolean }) {
  const { m } = usePage();
  // A tab that was open cannot tell who holds the port now, so it offers no way to send a token there.
  if (hasChanged)
    return (
      <main>
        <div class="panel vacant token-form" role="alert">
          <Icon name="keel" />
          <h1>{m.token.changed}</h1>
          <p class="hint">{m.token.changedHint}</p>
        </div>
      </main>
    );
  return (
    <main>
      <form class="panel vacant token-form">
        <Icon name="keel" />
        <h1>{m.token.heading}</h1>
        <p class="hint">{m.token.hint}</p>
        {new URLSearchParams(location.search).has("token") && <Notice tone="error">{m.errors.unauthorized}</Notice>}
        <input name="token" aria-label={m.token.label} placeholder={m.token.label} autocomplete="off" required />
        <button type="submit" class="primary wide">
          {m.token.open}
        </button>
      </form>
    </main>
  );
}
