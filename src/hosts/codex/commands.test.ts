import { expect, it } from "vitest";
import { callReader } from "./commands.js";

it("reads the result that a script has printed, though it was cut in the middle", () => {
  const script = { name: "exec", id: "a", input: 'text(await tools.exec_command({cmd:"cargo test"}))' };
  const printed = 'Wall time 1 s\nOutput:\n{"chunk_id":"1","exit_code":0,"output":"a\n…\nb\\n2 passed"}';
  expect(callReader()(script, printed)).toMatchObject([{ outcome: "success", output: "a\n…\nb\n2 passed" }]);
});
