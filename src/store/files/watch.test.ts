import { expect, it, onTestFinished, vi } from "vitest";
import { scratch, writeFiles } from "../../../test/support/scratch.js";
import { Folder } from "../../files/folder.js";
import { FolderWatcher } from "./watch.js";

it("looks less often at a scope that lies idle, and as often as before once it has changed", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const root = scratch();
  const folder = new Folder(root);
  const stat = vi.spyOn(folder, "stat");
  const looksInASecond = () => {
    stat.mockClear();
    vi.advanceTimersByTime(1000);
    return stat.mock.calls.filter(([path]) => path === "state/journal").length;
  };
  const onChange = vi.fn();
  onTestFinished(new FolderWatcher(folder).subscribe(onChange));
  expect(looksInASecond()).toBe(25);
  vi.advanceTimersByTime(60_000);
  expect(looksInASecond()).toBe(5);

  writeFiles(root, { "current/04_note.md": "Tide" });
  vi.advanceTimersByTime(200);
  expect(onChange).toHaveBeenCalledOnce();
  expect(looksInASecond()).toBe(25);
});
