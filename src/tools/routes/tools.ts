import { Hono } from "hono";
import { TodoWriteTool } from "../../agent/todo-write.js";
import { callTodoWrite } from "../../agent/todo-write-task.js";
import { TaskkeelError } from "../../errors/errors.js";
import { type Env, jsonBody, pickedTask, statusOf } from "../../http/request.js";
import { MESSAGES } from "../../messages/index.js";
import { boolean, readFields } from "../../schema/fields.js";
import { strictSchema } from "../../schema/json-schema.js";
import { oneLine } from "../../text/lines.js";
import { TOOL_NAMES } from "../rules/api.js";
import { defineTools } from "../rules/definitions.js";
import { withTaskNamed } from "../rules/task-name.js";

/** The tools and their definitions, for a loop in another language. */
export function toolRoutes(): Hono<Env> {
  return new Hono<Env>()
    .get("/tools", async (c) => {
      const language = await c.var.workspace.language();
      const all = [...defineTools(MESSAGES[language]), new TodoWriteTool({ language })];
      const { strict } = readFields({ strict: boolean }, c.req.query()).values;
      // TodoWrite takes the place of `task_list`, so a model is not offered both unless they are asked for.
      const names = c.req.query("names")?.match(/[^,\s]+/g) ?? TOOL_NAMES;
      return c.json(
        [...new Set(names)].map((name) => {
          const tool = all.find((each) => each.name === name);
          const known = all.map((each) => each.name);
          if (!tool) throw new TaskkeelError("unknown_tool", (m) => m.mustBeOneOf("names", known, oneLine(name, 60)));
          const { description, inputSchema } = tool;
          const schema = strict ? { parameters: strictSchema(inputSchema), strict } : { parameters: inputSchema };
          return { type: "function", function: { name, description, ...schema } };
        }),
      );
    })
    .post("/tools/TodoWrite", async (c) => {
      const reply = await callTodoWrite(c.var.workspace, await jsonBody(c), c.var.caller);
      return c.json(reply, reply.ok ? 200 : statusOf(reply.code));
    })
    .post("/tools/:name", async (c) => {
      const args = withTaskNamed(await jsonBody(c), pickedTask(c));
      const reply = await c.var.workspace.call(c.req.param("name"), args, c.var.caller);
      return c.json(reply, reply.ok ? 200 : statusOf(reply.code));
    });
}
