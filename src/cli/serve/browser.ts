import { spawn } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * Every user can read a command line, and the address holds the token. So the browser is given a file in `folder` that
 * only its owner can read, and the file sends it on. If there is no browser, the address is on the screen.
 */
export function openInBrowser(address: string, folder: string): void {
  if (!process.stdout.isTTY) return;
  const file = join(folder, "open.html");
  const target = new URL(address).href.replaceAll("&", "&amp;");
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    rmSync(file, { force: true });
    writeFileSync(file, `<!doctype html><meta http-equiv="refresh" content="0;url=${target}">\n`, { mode: 0o600 });
  } catch (error) {
    console.error((error as Error).message);
    return;
  }
  const opener = process.platform === "darwin" ? "open" : process.platform === "win32" ? "explorer" : "xdg-open";
  spawn(opener, [file], { stdio: "ignore", detached: true })
    .on("error", () => undefined)
    .unref();
}
