import { Hono } from "hono";
import { describeError } from "../../errors/errors.js";
import { type Env, jsonBody, within } from "../../http/request.js";
import type { ModeView } from "../../http/wire.js";
import type { Context } from "../../workspace/context.js";
import { currentMode, modeField, switchMode } from "../mode.js";
import { switchEveryScope } from "../scope-modes.js";

export function modeRoutes(chats: boolean): Hono<Env> {
  return new Hono<Env>()
    .get("/mode", async (c) => c.json(await within(c, modeView)))
    .post("/mode", async (c) => {
      try {
        const mode = modeField.read((await jsonBody(c)).mode, "mode");
        const { workspace } = c.var;
        if (chats && workspace.scope === "") await switchEveryScope(await workspace.runtime(), mode);
        else await within(c, (context) => switchMode(context, mode));
        return c.json({ ok: true, mode });
      } catch (error) {
        return c.json(c.var.workspace.failure(error)); // With status 200, as irmia answers.
      }
    });
}

async function modeView(context: Pick<Context, "m" | "tx" | "scope" | "rememberMode">): Promise<ModeView> {
  const { mode, fault } = await currentMode(context);
  return { mode, fault: fault && describeError(fault, context.m) };
}
