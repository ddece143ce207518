import fc from "fast-check";
import { expect, it } from "vitest";
import { afterRequest, planRequest, type SentRequest } from "./additions.js";

const step = fc.record({
  history: fc.constantFrom("grows", "grows", "grows", "is trimmed", "is edited", "is continued"),
  hasSideRequest: fc.boolean(),
  change: fc.constantFrom("none", "by the model", "announced", "silent"),
});

it("keeps every addition while a history grows, and never leaves a model unaware of its task", () => {
  fc.assert(
    fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
      let sent: SentRequest[] = [];
      let [serial, task] = [0, 0];
      let messages = [serial++];
      let trailing = 0;
      const request = (history: number[], { hasNotices = false, called_tools = false } = {}) => {
        const plan = planRequest(sent, { messages: history, trailing, called_tools }, { task, hasNotices });
        sent = afterRequest(plan, plan.needs === "brief" ? `brief ${task}` : hasNotices ? `news ${task}` : "");
        return sent[0]?.additions ?? [];
      };
      let before = request(messages);
      /** The version of the task that the model has heard of, from an addition or from its own call. */
      let known = 0;

      for (const { history, hasSideRequest, change } of steps) {
        if (hasSideRequest) request([serial++]);
        const isContinued = history === "is continued";
        trailing = isContinued ? trailing + 1 : 0;
        if (history === "is trimmed") messages = [serial++];
        if (history === "is edited") messages = messages.with(-1, serial++);
        if (!isContinued) messages = [...messages, serial++, serial++];
        if (history.startsWith("is") && !isContinued) known = -1;
        if (change !== "none" && !(isContinued && change === "by the model")) task++;
        const called_tools = change === "by the model" && !isContinued;
        if (called_tools && known === task - 1) known = task;

        const now = request(messages, { hasNotices: change === "announced", called_tools });
        if (history === "grows" || isContinued) expect(now.slice(0, before.length)).toEqual(before);
        const added = now.find(({ index }) => index === messages.length - 1)?.text;
        if (added === `brief ${task}` || (added === `news ${task}` && known === task - 1)) known = task;
        if (isContinued) expect(now).toEqual(before);
        else expect(known).toBe(task);
        expect(sent.length).toBeLessThanOrEqual(8);
        before = now;
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
