// No framework: the tool definitions and a workspace, in a loop over OpenAI's chat completions API.
import { openWorkspace, toolDefinitions } from "taskkeel";

interface Message {
  role: string;
  content: string | null;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

const { LLM_BASE_URL, LLM_API_KEY, LLM_MODEL_ID } = process.env;
const workspace = openWorkspace();
const session = "own-loop";
const tools = toolDefinitions({ strict: true }).map(({ inputSchema, ...tool }) => ({
  type: "function",
  function: { ...tool, parameters: inputSchema, strict: true },
}));
const history: Message[] = [{ role: "user", content: "Plan a day's sailing from Oban." }];

do {
  const { brief } = await workspace.handle({ type: "model_requested", session, brief: true });
  const response = await fetch(`${LLM_BASE_URL}/chat/completions`, {
    method: "POST",
    headers: { "content-type": "application/json", authorization: `Bearer ${LLM_API_KEY}` },
    body: JSON.stringify({
      model: LLM_MODEL_ID,
      tools,
      messages: brief ? [...history, { role: "user", content: brief }] : history,
    }),
  });
  if (!response.ok) throw new Error(await response.text());
  const [{ message }] = ((await response.json()) as { choices: [{ message: Message }] }).choices;
  history.push(message);

  for (const call of message.tool_calls ?? []) {
    const reply = await workspace.call(call.function.name, call.function.arguments, { session });
    history.push({ role: "tool", tool_call_id: call.id, content: reply.ok ? reply.text : reply.error });
  }
} while (history.at(-1)?.role === "tool");

console.log(history.at(-1)?.content);
