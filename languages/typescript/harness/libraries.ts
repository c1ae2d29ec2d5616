import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

const LIBRARY_GLOBALS: Record<string, string[]> = {
  "@datastructures-js/heap": ["Heap", "MinHeap", "MaxHeap"],
  "@datastructures-js/queue": ["Queue"],
  "@datastructures-js/deque": ["Deque"],
  "@datastructures-js/stack": ["Stack"],
};
const PRIORITY_QUEUES = ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"];
const READS_WRAPPER = /\.(element|priority)\b|\{[^{}]*\b(element|priority)\b[^{}]*\}\s*=[^=]|\[["']element["']\]/;

/** The libraries of LeetCode's runtime. Each is loaded only when the source names it. */
export function librariesFor(source: string): Record<string, unknown> {
  const globals: Record<string, unknown> = {};
  for (const [library, names] of Object.entries(LIBRARY_GLOBALS)) {
    for (const name of names) if (source.includes(name)) globals[name] = require(library)[name];
  }
  for (const name of PRIORITY_QUEUES) if (source.includes(name)) globals[name] = priorityQueue(name, source);
  if (/\b_[.(]/.test(source)) globals._ = require("lodash");
  return globals;
}

/**
 * LeetCode once had version 5, which takes options and gives back `{element, priority}`, and now has version 6, which
 * takes a function and gives back the element. The constructor's argument, or else the source, tells which is meant.
 */
function priorityQueue(name: string, source: string): unknown {
  return new Proxy(require("@datastructures-js/priority-queue")[name], {
    construct(current, args, target) {
      const isOld = args[0] ? typeof args[0] === "object" : READS_WRAPPER.test(source);
      return isOld
        ? Reflect.construct(require("priority-queue-5")[name], args)
        : Reflect.construct(current, args, target);
    },
  });
}
