import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { PACKAGE_ROOT } from "./folders.ts";

export const PI = join(PACKAGE_ROOT, "node_modules/.bin/pi");

interface Options {
  cwd: string;
  env: Record<string, string | undefined>;
  args?: string[];
  /** Answers a dialog, as in `{ value: "Implement" }` or `{ confirmed: true }`. Unanswered ones are dismissed. */
  answer?(request): object | undefined;
}

/** Real pi with this package loaded, driven over RPC until the test ends. */
export function startPi({ cwd, env, args = ["--no-session"], answer }: Options) {
  const child = spawn(process.execPath, [PI, "--mode", "rpc", "-e", PACKAGE_ROOT, ...args], { cwd, env });
  const exited = once(child, "exit");
  const events = [];
  const arrivals = new EventEmitter();
  let errors = "";
  let ids = 0;
  const send = (record: object) => child.stdin.write(`${JSON.stringify(record)}\n`);
  const stop = async () => {
    child.stdin.end();
    await exited;
  };
  onTestFinished(stop);
  child.stdin.on("error", () => {});
  child.stderr.on("data", (chunk) => {
    errors += chunk;
  });
  createInterface({ input: child.stdout }).on("line", (line) => {
    if (!line.startsWith("{")) return;
    const event = JSON.parse(line);
    events.push(event);
    if (event.type === "extension_ui_request" && ["select", "confirm", "input", "editor"].includes(event.method)) {
      send({ type: "extension_ui_response", id: event.id, ...(answer?.(event) ?? { cancelled: true }) });
    }
    arrivals.emit("event");
  });

  async function until(matches: (event) => boolean, from = 0) {
    for (;;) {
      const found = events.slice(from).find(matches);
      if (found) return found;
      if (child.exitCode !== null || child.signalCode) throw new Error(`pi ended: ${errors}`);
      await Promise.race([once(arrivals, "event"), exited]);
    }
  }

  /** Sends an RPC command, and gives its response. */
  function request(command: object) {
    const id = `request-${++ids}`;
    send({ id, ...command });
    return until((event) => event.type === "response" && event.id === id);
  }

  /** Types a message or a command, and gives the events up to pi's being idle again. */
  async function say(message: string) {
    const from = events.length;
    const response = await request({ type: "prompt", message });
    if (response.data?.disposition === "started") await until(({ type }) => type === "agent_settled", from);
    return events.slice(from);
  }

  return { child, events, say, request, until, stop };
}
