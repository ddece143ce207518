import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { SdkModel } from "../adapters/peer-types.js";
import { chooseLanguage } from "../config/locale.js";
import { choice } from "../schema/fields.js";
import { AGENT_MESSAGES } from "./messages.js";

export interface LLMOptions {
  /** Defaults to `LLM_MODEL_ID`. */
  model?: string;
  /** Defaults to `LLM_API_KEY`. A server on plain HTTP, such as Ollama or llama.cpp, may do without. */
  apiKey?: string;
  /** Defaults to `LLM_BASE_URL`, else the provider's own. */
  baseURL?: string;
  /** The API to speak. Defaults to `LLM_PROVIDER`, else `anthropic` if the address or key is Anthropic's, else `openai`. */
  provider?: "openai" | "anthropic";
}

const OWN_URLS = { openai: "https://api.openai.com/v1", anthropic: "https://api.anthropic.com/v1" };

/** An AI SDK model for any OpenAI-compatible server, or for Anthropic. Throws an error that says what to set. */
export function createLLM(options: LLMOptions = {}): SdkModel<"v3"> {
  const { env } = process;
  const say = AGENT_MESSAGES[chooseLanguage(env)];
  const setting = (given: string | undefined, name: string): string | undefined =>
    (given ?? env[name])?.trim() || undefined;
  const model = setting(options.model, "LLM_MODEL_ID");
  const apiKey = setting(options.apiKey, "LLM_API_KEY");
  const address = setting(options.baseURL, "LLM_BASE_URL");
  if (!model) throw new Error(say.noModel);

  // A gateway may serve Claude through OpenAI's API, so the model's name decides only where there is no address.
  const isAnthropic = apiKey?.startsWith("sk-ant-") || (address ? /anthropic/i.test(address) : /^claude/i.test(model));
  const named = setting(options.provider, "LLM_PROVIDER") ?? (isAnthropic ? "anthropic" : "openai");
  const provider = choice(["openai", "anthropic"]).read(named, "LLM_PROVIDER");

  const url = URL.parse(address ?? OWN_URLS[provider]);
  if (!url?.protocol.startsWith("http")) throw new Error(say.badUrl(address ?? ""));
  if (!apiKey && url.protocol === "https:") throw new Error(say.noKey(url.origin));

  // People give the address with or without the version, and some with the route.
  const base = url.origin + url.pathname.replace(/(\/chat\/completions|\/messages)?\/*$/, "");
  const baseURL = base === url.origin || (provider === "anthropic" && !base.endsWith("/v1")) ? `${base}/v1` : base;
  if (provider === "anthropic") return createAnthropic({ baseURL, apiKey: apiKey ?? "none" })(model);
  return createOpenAICompatible({
    name: "llm",
    baseURL,
    apiKey,
    queryParams: Object.fromEntries(url.searchParams),
    includeUsage: true,
  })(model);
}
