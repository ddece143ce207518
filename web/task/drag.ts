import { movedTo, type Slot } from "../../src/steering/rules/reorder.js";
import { Dependencies } from "../../src/task/rules/dependencies.js";
import type { Todo } from "../../src/task/rules/todo.js";

/** Within this many pixels of the window's edge, a drag scrolls the page. */
const EDGE = 56;
/** A press that moves less than this is no drag. */
const SLACK = 4;

/**
 * Follows a mouse, finger or pen from a press on the handle of `todo`, and calls `drop` if it is let go at another place.
 * It marks the rows itself, so that a long list is not rendered anew for every pixel.
 */
export function drag(press: PointerEvent, todos: Todo[], todo: Todo, drop: (slot: Slot) => void) {
  const list = (press.target as Element).closest("ol");
  if (!list || press.button !== 0) return;
  const blocks = siblingRows(list, todos, todo);
  const own = blocks.get(todo.id) ?? [];
  const stop = new AbortController();
  const inList = (clientY: number) => clientY - list.getBoundingClientRect().top;
  const start = inList(press.clientY);
  let pointer = press.clientY;
  let isMoving = false;
  let slot: Slot | undefined;
  let marked: HTMLElement | undefined;

  function follow() {
    if (stop.signal.aborted) return;
    requestAnimationFrame(follow);
    if (!isMoving) return;
    scrollBy(0, (Math.min(0, pointer - EDGE) + Math.max(0, pointer - innerHeight + EDGE)) / 4);
    aim();
  }
  function aim() {
    // A row that could leave the list would stretch the page, and the scrolling would never end.
    const y = Math.max(0, Math.min(inList(pointer), list?.offsetHeight ?? 0));
    for (const row of own) {
      row.dataset.dragged = "";
      row.style.translate = `0 ${y - start}px`;
    }
    const nearest = nearestSlot(blocks, y);
    slot = movedTo(todos, todo, nearest)?.some((each, index) => each !== todos[index]) ? nearest : undefined;
    marked?.removeAttribute("data-drop");
    marked = slot && blocks.get(slot.sibling)?.at(slot.side === "before" ? 0 : -1);
    marked?.setAttribute("data-drop", nearest.side);
  }
  function end() {
    stop.abort();
    marked?.removeAttribute("data-drop");
    for (const row of own) {
      delete row.dataset.dragged;
      row.style.translate = "";
    }
  }

  const on = <Name extends keyof WindowEventMap>(name: Name, handle: (event: WindowEventMap[Name]) => void) =>
    addEventListener(name, handle, stop);
  on("pointermove", ({ pointerId, clientY }) => {
    if (pointerId === press.pointerId) pointer = clientY;
    isMoving ||= Math.abs(pointer - press.clientY) > SLACK;
  });
  on("pointerup", () => {
    if (isMoving) aim();
    end();
    if (slot) drop(slot);
  });
  on("pointercancel", end);
  on("keydown", ({ key }) => key === "Escape" && end());
  follow();
}

/** For the todo and each of its siblings, its own row and those of its subtasks. */
function siblingRows(list: HTMLElement, todos: Todo[], todo: Todo): Map<number, HTMLElement[]> {
  const graph = new Dependencies(todos);
  const rows = new Map([...list.querySelectorAll<HTMLElement>(".todo")].map((row) => [Number(row.dataset.id), row]));
  const blocks = new Map<number, HTMLElement[]>();
  for (const each of todos) {
    const sibling = [each, ...graph.ancestors(each)].find(({ parent }) => parent === todo.parent);
    const row = rows.get(each.id);
    if (sibling && row) blocks.set(sibling.id, [...(blocks.get(sibling.id) ?? []), row]);
  }
  return blocks;
}

function nearestSlot(blocks: Map<number, HTMLElement[]>, y: number): Slot {
  let nearest: Slot = { side: "before", sibling: 0 };
  let least = Number.POSITIVE_INFINITY;
  for (const [sibling, rows] of blocks) {
    const top = rows[0]?.offsetTop ?? 0;
    const bottom = Math.max(...rows.map((row) => row.offsetTop + row.offsetHeight));
    const distance = Math.max(top - y, y - bottom);
    if (distance >= least) continue;
    least = distance;
    nearest = { side: y < (top + bottom) / 2 ? "before" : "after", sibling };
  }
  return nearest;
}
