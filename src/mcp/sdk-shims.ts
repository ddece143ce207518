// The build puts this in place of the MCP SDK's own choices for Node. Those include Ajv, a third of the server's code,
// which only checks answers to elicitation requests. Taskkeel sends none.

export { default as process } from "node:process";

export class DefaultJsonSchemaValidator {
  getValidator(): never {
    throw new Error("This build of the MCP server has no JSON Schema validator.");
  }
}
