import { init, rulesText } from "../../../api/init.ts";
import { line } from "../../view/line.ts";
import { EXIT, type WorkspaceFlags } from "../flags.ts";
import { Terminal } from "../terminal.ts";

export function initCommand(flags: WorkspaceFlags & { force?: boolean }): number {
  const result = init(flags);
  const { status, path, basis, rules, backup } = result;
  const done = status === "written" ? `Wrote these rules to ${path}` : `${path} already has these rules`;
  new Terminal(flags.json).print(
    line("plain", rulesText(rules).trimEnd()),
    line("good", `${done}, detected from ${basis}.${backup ? ` The old ones are in ${backup}.` : ""}`),
    line("quiet", "Correct what does not fit, and commit the file. tdd-pair doctor tries it out."),
  );
  if (flags.json) console.log(JSON.stringify(result));
  return EXIT.ok;
}
