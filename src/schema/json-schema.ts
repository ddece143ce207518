/** The plain part of JSON Schema that every model provider accepts. */
export type JsonSchema = {
  type: "object" | "array" | "string" | "integer" | "boolean";
  description?: string;
  enum?: string[];
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  required?: string[];
};

/** As OpenAI's strict mode wants it: every property required, with null for one that is not given, and no others. */
export function strictSchema(
  { items, properties, required = [], ...schema }: JsonSchema,
  nullable = false,
): Record<string, unknown> {
  const strictProperties = Object.entries(properties ?? {}).map(([key, each]) => [
    key,
    strictSchema(each, !required.includes(key)),
  ]);
  return {
    ...schema,
    ...(nullable && { type: [schema.type, "null"] }),
    ...(nullable && schema.enum && { enum: [...schema.enum, null] }),
    ...(items && { items: strictSchema(items) }),
    ...(properties && {
      properties: Object.fromEntries(strictProperties),
      required: Object.keys(properties),
      additionalProperties: false,
    }),
  };
}
