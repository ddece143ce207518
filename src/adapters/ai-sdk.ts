import { jsonSchema, type ToolSet, wrapLanguageModel } from "ai";
import type { ToolName } from "../tools/rules/api.js";
import { supervision } from "./ai-sdk-middleware.js";
import { withoutStaleThinking } from "./ai-sdk-prompt.js";
import { supervisedTools } from "./ai-sdk-tools.js";
import type { AdapterOptions } from "./options.js";
import type { OwnSdkTool, SdkModel, SdkTool } from "./peer-types.js";
import { Supervisor } from "./supervisor.js";

export interface TaskkeelOptions<Tools extends Record<string, SdkTool>> extends AdapterOptions {
  model: SdkModel;
  tools?: Tools;
}

/**
 * Spread the result into `generateText`, `streamText` or `ToolLoopAgent`. It sets only `model` and `tools`, so
 * `prepareStep` and the callbacks stay yours.
 */
export function withTaskkeel<Tools extends Record<string, SdkTool> = Record<never, SdkTool>>(
  options: TaskkeelOptions<Tools>,
): { model: SdkModel<"v3">; tools: Tools & Record<ToolName, OwnSdkTool> } {
  const given = options.model as SdkModel<"v3">;
  const tools: ToolSet = options.tools ?? {};
  const supervisor = new Supervisor(options);
  const model = wrapLanguageModel({
    model: given,
    middleware: [supervision(supervisor, tools), withoutStaleThinking()],
  });
  // A linked clone runs its own AI SDK, which may be older than the app's and would label a newer model as its own.
  const isNewer = given.specificationVersion > model.specificationVersion;
  return {
    model: isNewer ? { ...model, specificationVersion: given.specificationVersion } : model,
    tools: supervisedTools(supervisor, tools, jsonSchema) as Tools & Record<ToolName, OwnSdkTool>,
  };
}
