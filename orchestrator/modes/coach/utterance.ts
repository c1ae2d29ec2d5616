const PHRASES = {
  continue: /^(continue|cont|contine|c|next|go on|go ahead|ready|check|check it|run|run it|run (the )?tests)$/,
  done: /^(done|finished|finish|all done|no more tests)$/,
  feedback: /^((give me|can i (get|have)|id like|i want) )?(some )?feed ?back$/,
  hint: /^((give me|can i (get|have)|id like|i (want|need)) )?(a |another |one more )?(hint|hints|clue)$/,
  stuck: /^(help )?(still |really |totally |so )?(stuck|lost)$|^(i dont know|idk|no idea)$/,
  reveal: /^(reveal|reveal it|show me)$/,
  status: /^(status|where am i)$/,
  help: /^(help|h|commands|)$/,
  quit: /^(quit|q|exit|stop|pause|bye)$/,
  keep: /^(keep|keep (it|them|mine))$/,
  restore: /^(restore|restore (it|them)|put (it|them) back)$/,
  dispute: /^(dispute|the test is wrong)$/,
};

export type LearnerCommand = keyof typeof PHRASES;

export interface Utterance {
  text: string;
  /** Undefined for an answer or a question in the learner's own words. */
  command?: LearnerCommand;
  /** The TODO that it names. */
  todo?: number;
}

const ORDINALS = ["first", "second", "third"];
const MAX_COMMAND_CHARACTERS = 60;

export function todoIn(text: string): number | undefined {
  const digit = /\b[1-9]\b/.exec(text)?.[0];
  const ordinal = ORDINALS.findIndex((word) => text.toLowerCase().includes(word)) + 1;
  return digit ? Number(digit) : ordinal || undefined;
}

/** Commands as people type them: in any case, with a slash, a "please", or an "I'm" in front. */
export function readUtterance(text: string): Utterance {
  if (text.length > MAX_COMMAND_CHARACTERS || /[[\]()=]/.test(text)) return { text };
  const words = text
    .toLowerCase()
    .replace(/['’]/g, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
  const [, aboutTodo] =
    /^(.*?(?:stuck|hint|reveal))(?: (?:on|with|for|at))?(?: the)?(?: todo)? (?:[1-9]|first|second|third)(?: todo| one)?$/.exec(
      words,
    ) ?? [];
  const bare = (aboutTodo ?? words)
    .replace(/^((ok|okay|please|lets|im|i am) )+/, "")
    .replace(/( (please|pls|now|thanks|here))+$/, "");
  const command = (Object.keys(PHRASES) as LearnerCommand[]).find((name) => PHRASES[name].test(bare));
  return { text, command, todo: aboutTodo ? todoIn(words) : undefined };
}

/** A question, where the prompt expects an answer. A guess with a question mark, or one with values in it, is an answer. */
export function isQuestion(text: string): boolean {
  return /^\s*(how|why|what|which|where|when|can you|could you)\b(?! about| if)/i.test(text) && text.includes("?");
}

export function isAboutSyntax(text: string): boolean {
  return /\bsyntax\b|\bin (typescript|javascript|ts|js|vitest)\b|\bhow (do|can|to|would) (i |you )?(declare|spell|import|export|annotate)\b/i.test(
    text,
  );
}
