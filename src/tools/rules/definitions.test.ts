import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { expect, it } from "vitest";
import { MESSAGES } from "../../messages/index.js";
import { type JsonSchema, strictSchema } from "../../schema/json-schema.js";
import { DETAIL_KEYS } from "../../task/rules/todo.js";
import { defineTools, readArguments, TOOL_FIELDS } from "./definitions.js";

it.each(["en", "zh"] as const)("publishes only plain schemas in %s", (language) => {
  const expectPlain = (schema: JsonSchema) => {
    expect(["type", "description", "enum", "items", "properties", "required"]).toEqual(
      expect.arrayContaining(Object.keys(schema)),
    );
    expect(schema.type).toBeTypeOf("string");
    expect(schema.items !== undefined).toBe(schema.type === "array");
    [...Object.values(schema.properties ?? {}), ...(schema.items ? [schema.items] : [])].forEach(expectPlain);
  };
  const tools = defineTools(MESSAGES[language]);
  expect(tools.map(({ name, inputSchema }) => [name, inputSchema.type, inputSchema.required])).toEqual([
    ["task_list", "object", ["action"]],
    ["task_note", "object", ["file"]],
    ["task_archive", "object", ["action"]],
  ]);
  for (const tool of tools) expectPlain(tool.inputSchema);
});

it("costs a request at most 800 tokens", () => {
  expect(encode(JSON.stringify(defineTools(MESSAGES.en)) + MESSAGES.en.instructions).length).toBeLessThanOrEqual(800);
});

it("has a strict variant, whose nulls read as not given", () => {
  const schema = strictSchema(defineTools(MESSAGES.en)[0]?.inputSchema as JsonSchema);
  const keys = Object.keys(TOOL_FIELDS.task_list);
  expect(schema).toMatchObject({
    required: keys,
    additionalProperties: false,
    properties: {
      action: { type: "string" },
      todos: {
        type: ["array", "null"],
        items: {
          additionalProperties: false,
          required: ["id", "content", "status", ...DETAIL_KEYS.filter((key) => key !== "detail"), "before"],
          properties: { priority: { type: ["string", "null"], enum: ["high", "medium", "low", null] } },
        },
      },
    },
  });
  expect(
    readArguments("task_list", { ...Object.fromEntries(keys.map((key) => [key, null])), action: "status" }),
  ).toEqual({ action: "status" });
});
