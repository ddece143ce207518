import { expect, it } from "vitest";
import { requestsIn } from "./conversation.js";

it("keeps the request of every session, however short, but no nod and no call to carry on", () => {
  const said = [
    ["a", "Rename the ledger"],
    ["a", "looks right"],
    ["b", "carry on"],
    ["c", "Speed up search"],
  ];
  const trail = said.map(([session, text], n) => ({ kind: "message", at: `2026-03-14T12:0${n}:00Z`, session, text }));
  expect(requestsIn(trail)).toEqual(["Rename the ledger", "Speed up search"]);
});
