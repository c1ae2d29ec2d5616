// The journal holds some things twice: as a fact, and as the line that was typed or shown. A page shows each once.
import { readUtterance } from "../../exercise/learner/commands.ts";
import type { AnyEntry } from "../../modes/registry.ts";

type EntryOf<Type extends AnyEntry["type"]> = Extract<AnyEntry, { type: Type }>;

function splitBefore(entries: AnyEntry[], starts: (entry: AnyEntry) => boolean): AnyEntry[][] {
  const groups: AnyEntry[][] = [[]];
  for (const entry of entries) {
    if (starts(entry)) groups.push([]);
    groups.at(-1)?.push(entry);
  }
  return groups;
}

/** A new test's results, and an older journal's failed attempt's, are in the note that follows. */
function withResults(entry: AnyEntry, index: number, exchange: AnyEntry[]): AnyEntry {
  const next = exchange[index + 1];
  if (entry.type === "red" && !entry.confirming && next?.type === "said" && next.by === "orchestrator")
    return { ...entry, evidence: next.text };
  if (entry.type !== "attempt" || entry.passed || entry.results !== undefined) return entry;
  const note = exchange.slice(index).find((later) => later.type === "said");
  return note?.by === "orchestrator" ? { ...entry, results: note.text } : entry;
}

function restOfSaid(said: EntryOf<"said">, exchange: AnyEntry[]): AnyEntry[] {
  let { text } = said;
  for (const entry of exchange) {
    if ((entry.type === "hint" || entry.type === "worked-solution") && text.endsWith(entry.text)) return [];
    if (entry.type === "red" && text === entry.evidence) return [];
    if (entry.type === "attempt" && !entry.passed && entry.results) text = text.replace(entry.results, "").trim();
  }
  return text ? [{ ...said, text }] : [];
}

function restOfHeard(heard: EntryOf<"heard">, exchange: AnyEntry[], lastPrompt: string | undefined): AnyEntry[] {
  if (exchange.some((entry) => "answer" in entry && entry.answer === heard.text)) return [];
  if (heard.prompt === lastPrompt && readUtterance(heard.text).command) return [{ ...heard, prompt: undefined }];
  // An older journal has no prompts.
  const isTest = exchange.some(({ type }) => type === "test-owned" || type === "value-questioned");
  return [{ ...heard, prompt: heard.prompt ?? (isTest ? "You were asked for the next test." : undefined) }];
}

export function withoutEchoes(entries: AnyEntry[]): AnyEntry[] {
  const exchanges = splitBefore(entries, ({ type }) => type === "heard").map((exchange) => exchange.map(withResults));
  return exchanges.flatMap((exchange, index) => {
    const last = exchanges[index - 1]?.[0];
    return exchange.flatMap((entry) => {
      if (entry.type === "said") return restOfSaid(entry, exchange);
      return entry.type === "heard"
        ? restOfHeard(entry, exchange, last?.type === "heard" ? last.prompt : undefined)
        : entry;
    });
  });
}
