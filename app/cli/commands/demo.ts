import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type AssistantMessage, fauxProvider } from "@earendil-works/pi-ai";
import { ModelRuntime } from "@earendil-works/pi-coding-agent";
import { layoutOf, readProblem } from "../../../api/problems.ts";
import { type RoleModel, solve } from "../../../api/sessions.ts";
import { line } from "../../view/line.ts";
import { demoReplies } from "../demo/script.ts";
import type { WorkspaceFlags } from "../flags.ts";
import { interruptible } from "../interrupt.ts";
import { liveStatusOn, showEvents, showSummary } from "../show-session.ts";
import { Terminal } from "../terminal.ts";

const PROBLEM = fileURLToPath(new URL("../../../examples/count-warm-days.md", import.meta.url));

async function scriptedModel(replies: AssistantMessage[]): Promise<RoleModel> {
  const script = fauxProvider({ provider: "demo", models: [{ id: "scripted" }] });
  script.setResponses(replies);
  const runtime = await ModelRuntime.create({ modelsPath: null, refreshOnCreate: false });
  runtime.registerNativeProvider(script.provider);
  await runtime.refresh({ allowNetwork: false });
  return { model: script.getModel(), runtime, callsTools: true };
}

export async function demo(flags: WorkspaceFlags): Promise<number> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "tdd-pair-demo-")));
  const problem = await readProblem(PROBLEM);
  const model = await scriptedModel(demoReplies(layoutOf(problem)));
  const terminal = new Terminal(flags.json);
  terminal.print(
    line(
      "warning",
      "A demo with a scripted model: its replies are fixed. The loop, locks, tests and commits are real.",
    ),
  );
  const summary = await interruptible((signal) =>
    solve(problem, {
      dir: root,
      scripted: model,
      signal,
      onEvent: showEvents(terminal, liveStatusOn(terminal, "Esc stops")),
    }),
  );
  terminal.print(line("warning", `The model was scripted. Its workspace is ${root}`));
  const labelled = { ...summary, scripted: true, workspace: root };
  return showSummary(terminal, labelled, { ...flags, dir: root });
}
