import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { expect, it } from "vitest";
import type { JsonSchema } from "./json-schema.js";
import { MESSAGES } from "./messages/index.js";
import { defineTools } from "./tools.js";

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

it("costs a request at most 900 tokens", () => {
  expect(encode(JSON.stringify(defineTools(MESSAGES.en)) + MESSAGES.en.instructions).length).toBeLessThanOrEqual(900);
});
