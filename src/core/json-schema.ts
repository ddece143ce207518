/** The plain part of JSON Schema that every model provider accepts. */
export type JsonSchema = {
  type: "object" | "array" | "string" | "integer" | "boolean";
  description?: string;
  enum?: string[];
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  required?: string[];
};
