import { render } from "../../../templates/render.ts";

export const RECAP_SECTIONS = [
  "The system",
  "The problem",
  "What's there today",
  "What's good and should survive",
  "The journey of our discussion",
  "The ideal scenario",
  "Decisions locked",
  "The delineation",
  "What I verified in code",
  "Open before plan-writing",
];

export interface RecapRequest {
  conversation: string;
  /** The most characters of the conversation that the model can take. */
  room: number;
  filesRead: string[];
  focus: string;
}

/** Asks for the ten sections, and once more if some are left out. A recap that still lacks some says which. */
export async function writeRecap(request: RecapRequest, ask: (prompt: string) => Promise<string>): Promise<string> {
  const conversation = shortened(request.conversation, request.room);
  const prompt = (missing: string[]): string =>
    render("prepare/recap-request", { conversation, focus: request.focus, sections: RECAP_SECTIONS, missing });
  let text = await ask(prompt([]));
  if (missingFrom(text).length > 0) text = await ask(prompt(missingFrom(text)));
  const missing = missingFrom(text);
  if (missing.length === RECAP_SECTIONS.length) throw new Error("The model's answer had none of the recap's sections.");
  return render("prepare/recap", { text: text.trim(), missing, filesRead: request.filesRead }).trim();
}

function missingFrom(text: string): string[] {
  const plain = (words: string): string => words.toLowerCase().replace(/[^a-z]/g, "");
  const lines = text.split("\n").map(plain);
  return RECAP_SECTIONS.filter((section) => !lines.some((line) => line.startsWith(plain(section))));
}

/** The start holds the task and the end the decisions, so the middle goes. */
function shortened(text: string, room: number): string {
  if (text.length <= room) return text;
  return `${text.slice(0, room / 4)}\n[The middle of the conversation is left out.]\n${text.slice((-room * 3) / 4)}`;
}
