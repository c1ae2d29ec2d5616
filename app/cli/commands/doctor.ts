import { plural, workspaceAt } from "../../../api/basics.ts";
import { type Checked, checkSetUp } from "../../../api/doctor.ts";
import { type Line, line } from "../../view/line.ts";
import { EXIT, type SessionFlags } from "../flags.ts";
import { interruptible } from "../interrupt.ts";
import { Terminal } from "../terminal.ts";

const TONES = { ok: "plain", warning: "warning", fault: "bad" } as const;

function describeCheck({ name, status, text }: Checked): Line {
  const head = `${status.padEnd(9)}${name.padEnd(13)}`;
  return line(TONES[status], head + text.replace(/\s*\n/g, `\n${" ".repeat(head.length)}`));
}

export async function doctorCommand({ dir, json, model, settings }: SessionFlags): Promise<number> {
  const root = workspaceAt(dir);
  const terminal = new Terminal(json);
  const checks: Checked[] = [];
  await interruptible(async (signal) => {
    const onProgress = (text: string): void => terminal.setStatus(text);
    for await (const check of checkSetUp(root, { model, settings, signal, onProgress })) {
      checks.push(check);
      terminal.print(describeCheck(check));
    }
  }).finally(() => terminal.setStatus(""));
  const faults = checks.filter(({ status }) => status === "fault").length;
  terminal.print(faults > 0 ? line("bad", `${plural(faults, "fault")} to fix.`) : line("good", "No faults."));
  if (json) console.log(JSON.stringify({ status: faults > 0 ? "fault" : "ok", checks }));
  return faults > 0 ? EXIT.notSolved : EXIT.ok;
}
