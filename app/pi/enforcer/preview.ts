import { access, readFile } from "node:fs/promises";
import { createEditTool, isToolCallEventType, type ToolCallEvent } from "@earendil-works/pi-coding-agent";

/** What a `write` or an `edit` would leave in its file. Undefined for an edit that does not apply to the file as it is. */
export async function textAfter(event: ToolCallEvent, cwd: string): Promise<string | undefined> {
  if (isToolCallEventType("write", event)) return event.input.content;
  if (!isToolCallEventType("edit", event)) return undefined;
  let text: string | undefined;
  const writeFile = async (_path: string, content: string): Promise<void> => {
    text = content;
  };
  // pi's own tool, since it also matches text that differs in white space.
  const edit = createEditTool(cwd, { operations: { access, readFile, writeFile } });
  return edit.execute(event.toolCallId, event.input).then(
    () => text,
    () => undefined,
  );
}
