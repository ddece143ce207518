// Local storage belongs to one port, while a cookie would go to every port of this machine, whoever listens there.
// A sandboxed frame has no storage, and there the token stays in the address.

const NAME = "taskkeel:token";

/** The one in the address, or else the last that the server accepted. */
export function findToken(): string {
  const given = new URLSearchParams(location.search).get("token");
  try {
    return given ?? localStorage.getItem(NAME) ?? "";
  } catch {
    return "";
  }
}

/** Moves the token out of the address, so that it is in no bookmark, copied link or picture of the screen. */
export function keepToken(): void {
  const address = new URL(location.href);
  const token = address.searchParams.get("token");
  if (token === null) return;
  try {
    localStorage.setItem(NAME, token);
  } catch {
    return;
  }
  address.searchParams.delete("token");
  history.replaceState(history.state, "", address);
}
