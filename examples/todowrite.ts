// TodoWrite by hand: every call sends the whole list. It needs no model.
import { type TodoItem, TodoWriteTool } from "taskkeel";

const tool = new TodoWriteTool({ language: "en" });
const steps = ["Design the tables", "Build the accounts", "Build the posts"];

for (let done = 0; done <= steps.length; done++) {
  const statusOf = (index: number): TodoItem["status"] =>
    index < done ? "completed" : index === done ? "in_progress" : "pending";
  const todos = steps.map((content, index) => ({ content, status: statusOf(index) }));
  console.log((await tool.run({ summary: "Build a blog", todos })).text);
}

console.log((await tool.run({ action: "clear" })).text);
