import { expect, it } from "vitest";
import { saysHowFarToGo } from "./turn-limit.js";

it.each([
  ["Do step 2, then stop.", true],
  ["Only do the first one", true],
  ["Stop after the migration", true],
  ["只做第一步", true],
  ["Do all of it, and don't stop after the migration", false],
  ["Make the importer read only CSV", false],
])("%j limits the turn: %s", (message, limits) => expect(saysHowFarToGo(message)).toBe(limits));
