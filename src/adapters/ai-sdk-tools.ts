import type { jsonSchema, Tool, ToolSet } from "ai";
import type { NamedTool, Supervisor } from "./supervisor.js";

type Execute = NonNullable<Tool["execute"]>;

/** With no validator, so that arguments reach the tool as they came, and are read leniently there. */
export function lenientTool(
  { description, inputSchema }: { description: string; inputSchema: object },
  run: (input: unknown) => Promise<string>,
  asSchema: typeof jsonSchema,
): Tool {
  return { description, inputSchema: asSchema(inputSchema), execute: run };
}

/** The caller's tools, watched, and Taskkeel's three. A refusal is thrown, which the SDK gives the model as an error. */
export function supervisedTools(supervisor: Supervisor, tools: ToolSet, asSchema: typeof jsonSchema): ToolSet {
  const own = supervisor.definitions.map((definition) => {
    const run = async (input: unknown): Promise<string> => {
      const reply = await supervisor.callOwnTool(definition.name, input);
      if (!reply.ok) throw new Error(reply.error);
      return reply.text;
    };
    return [definition.name, lenientTool(definition, run, asSchema)];
  });
  const watched = Object.entries(tools).map(([name, tool]) => [
    name,
    watch(supervisor, { name, description: tool.description }, tool),
  ]);
  return Object.fromEntries([...watched, ...own]);
}

/** The SDK treats a tool that returns an async iterable differently from any other, so each has to stay what it was. */
function watch(supervisor: Supervisor, named: NamedTool, tool: Tool): Tool {
  if (!tool.execute) return tool;
  const execute: Execute = tool.execute.bind(tool);

  /** Runs a call that is allowed, and reports how it ends. */
  function begin(...[input, options]: Parameters<Execute>): { yields: boolean; outputs: AsyncGenerator<unknown> } {
    const began = new Date();
    let result: unknown;
    try {
      result = execute(input, options);
    } catch (error) {
      result = Promise.reject(error);
    }
    async function* outputs(): AsyncGenerator<unknown> {
      let last: unknown;
      try {
        for await (last of isAsyncIterable(result) ? result : [result]) yield last;
      } catch (error) {
        await supervisor.afterTool(named, input, new Error("The tool threw.", { cause: error }), began);
        throw error;
      }
      await supervisor.afterTool(named, input, last, began);
    }
    return { yields: isAsyncIterable(result), outputs: outputs() };
  }

  async function* ifAllowed(...[input, options]: Parameters<Execute>): AsyncGenerator<unknown> {
    const denial = await supervisor.beforeTool(named, input);
    if (denial) throw new Error(denial);
    yield* begin(input, options).outputs;
  }

  const kind = tool.execute.constructor.name;
  if (kind === "AsyncGeneratorFunction") return { ...tool, execute: ifAllowed } as Tool;
  const askThenRun: Execute = (input, options) => lastOf(ifAllowed(input, options));
  if (kind === "AsyncFunction") return { ...tool, execute: askThenRun } as Tool;

  // What any other function returns shows only once it has run, and the SDK looks at once. So leave to run it is asked
  // beforehand, when the call arrives. That holds for one step: a call that has waited for approval is asked about again.
  const verdicts = new WeakMap<object, { denial: string | undefined; step: number }>();
  const onInputAvailable: Tool["onInputAvailable"] = async (call) => {
    await tool.onInputAvailable?.(call);
    const denial = await supervisor.beforeTool(named, call.input);
    verdicts.set(Object(call.input), { denial, step: call.messages.length });
  };
  const run: Execute = (input, options) => {
    const verdict = verdicts.get(input);
    verdicts.delete(input);
    if (!verdict || verdict.step !== options.messages.length) return askThenRun(input, options);
    if (verdict.denial) return Promise.reject(new Error(verdict.denial));
    const { yields, outputs } = begin(input, options);
    return yields ? outputs : lastOf(outputs);
  };
  return { ...tool, onInputAvailable, execute: run } as Tool;
}

async function lastOf(outputs: AsyncIterable<unknown>): Promise<unknown> {
  let last: unknown;
  for await (last of outputs);
  return last;
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.asyncIterator in value;
}
