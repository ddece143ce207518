import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { TaskkeelError } from "../../errors/errors.js";
import { MESSAGES } from "../../messages/index.js";
import { readArguments } from "../../tools/rules/definitions.js";
import { STATUSES } from "./todo.js";

const read = (todos: unknown) => readArguments("task_list", { todos }).todos;

const LIST = [
  { content: "Chart the coast", status: "completed" },
  { content: "Sound the bay", status: "in_progress" },
  { content: "Ink the map", status: "pending" },
];
const JSON_TEXT = JSON.stringify(LIST);
const withStatuses = (...words: string[]) => LIST.map(({ content }, index) => ({ content, status: words[index] }));
const withTextUnder = (key: string) => LIST.map(({ content, status }) => ({ [key]: content, status }));

describe("todos", () => {
  it.each<[string, unknown]>([
    ["a list", LIST],
    ["JSON text", JSON_TEXT],
    ["JSON encoded twice", JSON.stringify(JSON_TEXT)],
    ["JSON in a fence", `\`\`\`json\r\n${JSON_TEXT}\r\n\`\`\``],
    ["JSON item by item", LIST.map((todo) => JSON.stringify(todo))],
    ["JSON text as the only item", [JSON_TEXT]],
    ["JSON with a trailing comma", JSON_TEXT.replace(/]$/, ",]")],
    ["a Python literal", JSON_TEXT.replaceAll('"', "'").replaceAll("}", ", 'id': None, 'urgent': False}")],
    ["a wrapper", { todos: LIST }],
    ["a wrapper as text, around text", JSON.stringify({ todos: JSON_TEXT })],
    ["a list in a list", [LIST]],
    ["a checklist", "## Plan\r\n\r\n- [X] Chart the coast\r\n* [-] Sound the bay\r\n3. [ ] Ink the map\r\n"],
    ["a loose checklist", "Plan:\n- [✔️]Chart the\n  coast\n- [*] Sound the bay\\n- [] Ink the map"],
    ["a checklist as one item", ["[x] Chart the coast\n[-] Sound the bay", "[ ] Ink the map"]],
    [
      "items encoded in other ways",
      [
        `\`\`\`json\n${JSON.stringify(LIST[0])}\`\`\``,
        JSON.stringify(JSON.stringify(LIST[1])),
        "[{content: 'Ink the map', status: 'todo'}]",
      ],
    ],
    ["numbered steps", LIST.map(({ content, status }, step) => ({ step, description: content, state: status }))],
    ["checklist items", ["[x] Chart the coast", "[~] Sound the bay", "[ ] Ink the map"]],
    ["synonyms", withStatuses("DONE", "In Progress", "not-started")],
    ["camel case", withStatuses("Finished", "inProgress", "todo")],
    ["Chinese statuses", withStatuses("已完成", "进行中", "待办")],
    ...["title", "subject", "step", "description", "Content"].map((key): [string, unknown] => [
      key,
      withTextUnder(key),
    ]),
    ["empty optionals", LIST.map((todo) => ({ ...todo, id: null, priority: "", check: [], activeForm: "x" }))],
    ["a claim to be verified", LIST.map((todo) => ({ ...todo, verified: true }))],
  ])("reads %s", (_kind, given) => {
    expect(read(given)).toEqual(LIST);
  });

  it("reads one object, bare strings and ticked items", () => {
    expect(read(LIST[0])).toEqual([LIST[0]]);
    expect(read(["1. Rig", "[WIP] Sail", "{braces} too"])).toEqual([
      { content: "1. Rig" },
      { content: "[WIP] Sail" },
      { content: "{braces} too" },
    ]);
    expect(read([{ text: "Rig", done: true }])).toEqual([{ content: "Rig", status: "completed" }]);
  });

  it.each([[[]], [null], [""], ["[]"], ["None"], [[[]]]])("takes %j for no children, and keeps the todo", (none) => {
    for (const key of ["todos", "items", "plan", "tasks"]) {
      expect(read([{ title: "Rig", [key]: none }, "Sail"])).toEqual([{ content: "Rig" }, { content: "Sail" }]);
      expect(read({ title: "Rig", [key]: none })).toEqual([{ content: "Rig" }]);
      expect(() => read(["Rig", { status: "done", [key]: none }])).toThrow(MESSAGES.en.required("todos[1].content"));
    }
    expect(read({ todos: none, items: ["Rig"] })).toEqual([{ content: "Rig" }]);
    expect(read({ todos: none })).toBeUndefined();
  });

  it("keeps the author's ids, and reads Task Master's shapes", () => {
    const subtasks = [
      { id: 1, title: "Cut", status: "in-progress" },
      { id: 2, title: "Sew", status: "review", dependencies: [1] },
    ];
    const tasks = [
      { id: "T007", title: "Measure", status: "deferred", details: "Twice" },
      { id: 5, title: "Sails", status: "in-progress", dependencies: ["T007", "Node 20"], subtasks },
    ];
    expect(read({ tasks })).toEqual([
      { key: "T007", content: "Measure", status: "blocked", reason: "deferred", detail: "Twice" },
      { id: 5, ref: 5, content: "Sails", status: "pending", after: ["T007"] },
      { key: "5.1", content: "Cut", status: "in_progress", parent: 5 },
      { key: "5.2", content: "Sew", status: "blocked", reason: "review", parent: 5, after: ["5.1"] },
    ]);
  });

  it("takes plain bullets under a checkbox for its detail", () => {
    expect(read("-[x] Rig\n  - mast first\n- [ ] Sail")).toEqual([
      { content: "Rig", status: "completed", detail: "- mast first" },
      { content: "Sail", status: "pending" },
    ]);
  });

  it("leaves the text of a todo alone", () => {
    expect(read(`[{'content': "Return None, not True, on \\\\n or [x]"}]`)).toEqual([
      { content: "Return None, not True, on \\n or [x]" },
    ]);
  });

  it.each<[unknown, string]>([
    [JSON_TEXT.slice(0, -20), "todos is cut off"],
    [["Rig", '{"content": "Sa'], "todos[1] is cut off"],
    ["Rig, then sail", "todos must be a list"],
    ["- Rig\nand then some prose", "todos must be a list"],
    ["- [ ] Rig\n- [x", MESSAGES.en.required("todos[1].content")],
    ['["Open C:\\Users"]', "todos has \\U, which is no JSON escape"],
    [`\`\`\`${"a".repeat(1e6)}`, "todos must be a list"],
    [7, "todos must be a list"],
    [["Rig", null], "todos[1] must be an object"],
    [[{ id: 2, status: "done" }], "todos[0].content is required"],
    [[{ content: { a: 1 } }], "todos[0].content must be text"],
    [
      [{ content: "Rig", status: "adrift" }],
      'todos[0].status must be one of pending, in_progress, completed, cancelled, blocked, not "adrift"',
    ],
    [[{ content: "Rig", status: "constructor" }], "todos[0].status"],
    [Array(1001).fill("Rig"), "limit of 1000"],
    [["x".repeat(2001)], "todos[0].content is over the limit of 2000"],
    [[{ content: "Rig", check: "x".repeat(501) }], "todos[0].check is over the limit of 500"],
  ])("refuses case %#", (given, words) => {
    expect(() => read(given)).toThrow(words);
  });

  it("counts characters, not UTF-16 units", () => {
    expect(read(["⛵".repeat(2000), "𠮷".repeat(2000)])).toHaveLength(2);
  });

  const lists = fc.array(
    fc.record({
      content: fc.string({ unit: "grapheme", minLength: 1 }).map((text) => `a${text}z`),
      status: fc.constantFrom(...STATUSES.filter((status) => status !== "in_progress")),
    }),
    { minLength: 1 },
  );

  it("reads any list back from its JSON, and refuses every cut-off piece of that", () => {
    fc.assert(
      fc.property(lists, fc.nat(), (list, cut) => {
        const source = JSON.stringify(list);
        expect(read(source)).toEqual(list);
        expect(() => read(source.slice(0, 1 + (cut % (source.length - 1))))).toThrow(TaskkeelError);
      }),
      { seed: 1 },
    );
  });

  it("fails on any other value only with an error that names the field", () => {
    fc.assert(
      fc.property(fc.oneof(fc.jsonValue(), fc.json(), fc.string()), (value) => {
        try {
          read(value);
        } catch (error) {
          expect(error).toMatchObject({ name: "TaskkeelError", message: expect.stringContaining("todos") });
        }
      }),
      { seed: 2, numRuns: 1000 },
    );
  });
});

describe("other arguments", () => {
  const inner = { action: "advance", id: "2.3" };
  it.each([
    { arguments: inner },
    { input: JSON.stringify(inner) },
    { name: "task_list", arguments: JSON.stringify({ input: inner }) },
    { action: "advance", id: null, params: { id: "2.3" } },
  ])("reads them in the wrapper %j", (given) => {
    expect(readArguments("task_list", given)).toEqual(inner);
  });

  it("reads them as models send them", () => {
    const given = {
      Action: "UPDATE",
      id: "#3",
      tags: "api， db",
      rules: '["Keep, the comma"]',
      parallel: "True",
      workspaceSlug: "a",
      cwd: null,
      wait: 1,
    };
    expect(readArguments("task_list", JSON.stringify(given))).toEqual({
      action: "update",
      id: 3,
      tags: ["api", "db"],
      rules: ["Keep, the comma"],
      parallel: true,
      workspace_slug: "a",
    });
    expect(readArguments("task_note", { file: "01_Research.md", content: "Found it" })).toEqual({
      file: "research",
      text: "Found it",
    });
  });
});
