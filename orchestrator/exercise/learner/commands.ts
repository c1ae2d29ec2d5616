// Only these exact words are commands. What any other line means is for a model to say.

const COMMANDS = {
  continue: ["continue", "cont", "c", "next", "go on", "ready", "check"],
  run: ["run", "run tests", "run the tests"],
  done: ["done", "im done", "finish", "finished"],
  feedback: ["feedback"],
  hint: ["hint", "hints", "idk", "i dont know"],
  stuck: ["stuck", "im stuck", "i am stuck"],
  reveal: ["reveal"],
  status: ["status"],
  help: ["help", "h", "?"],
  quit: ["quit", "q", "exit", "stop", "pause"],
  skip: ["skip"],
  keep: ["keep"],
  restore: ["restore"],
  dispute: ["dispute"],
  "give-up": ["give up", "giveup", "give-up", "i give up"],
};

export type CommandName = keyof typeof COMMANDS;

export interface Utterance {
  text: string;
  /** Undefined for the learner's own words. */
  command?: CommandName;
  /** The TODO that `hint`, `stuck` or `reveal` names. */
  todo?: number;
  /** For `run`: the arguments, as they would stand between a call's parentheses. Without them, the tests are run. */
  args?: string;
}

/** `run` is a command only before something that starts as a value, a named argument or a call does. */
const RUN =
  /^\/?run(?:\s+|(?=[[("]))((?:[-[{("'`“‘.\d]|(?:true|false|null|none|nullptr)\b|new\s+[\w<>]+\s*[[(]|vector<|(?:List|Arrays)\.\w+\(|example\s*\d+$|[\w$]+(?:\s*=|\()).*)$/is;

/** Any case will do, with a slash in front or a full stop behind. */
export function readUtterance(text: string): Utterance {
  const args = RUN.exec(text)?.[1];
  if (args) return { text, command: "run", args };
  const words = text
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/^\/|['’`]|[.!。]{1,3}$/g, "")
    .replace(/\s+/g, " ");
  const [, help, todo] = /^(hint|stuck|reveal) (?:todo )?([1-9])$/.exec(words) ?? [];
  const names = Object.keys(COMMANDS) as CommandName[];
  const command = names.find((name) => COMMANDS[name].includes(help ?? words));
  return { text, command, todo: todo ? Number(todo) : undefined };
}
