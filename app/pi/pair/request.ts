// What was typed after /tdd-pair.
import { isLearnerMode, LEARNER_MODES, UserError } from "../../../api/basics.ts";

/** Each command's arguments, and what it does. */
export const COMMANDS = {
  solve: ["[problem] [--language L] [--pr]", "have the models solve a problem test-first; the word is optional"],
  coach: ["[problem] [--language L] [--interview]", "write the code yourself, with a Coach"],
  practice: ["[problem] [--language L]", "write the code yourself, with tests and a clock and no model"],
  next: ["[--interview]", "what to work on now"],
  review: ["[slug] [--mode=coach|practice]", "do a problem again from a clean stub"],
  progress: ["[--html]", "your scores, weak patterns and due reviews"],
  report: ["[problem] [--out file]", "write a page that plays a session back"],
  submit: ["<problem> [--language L] [--print]", "send a solution to LeetCode, or print the code to paste"],
  resume: ["[--say text]", "continue the unfinished session"],
  status: ["", "show the workspace's session"],
  stop: ["", "stop the running session, which can be resumed"],
  abandon: ["[problem]", "end the unfinished session, keeping its work"],
  help: ["", "list these commands"],
} as const;

export const RESUME = "/tdd-pair resume";

const SHELL_COMMANDS = ["check", "demo", "doctor", "evaluate", "fix", "init", "recover", "show", "task"];
const MODES = ["solve", "auto", ...LEARNER_MODES];

export interface Request {
  /** Undefined where only a problem is named, or nothing. */
  command?: keyof typeof COMMANDS;
  /** The problem or slug, without its quotes. It may be empty. */
  subject: string;
  mode?: string;
  say?: string;
  dir?: string;
  out?: string;
  language?: string;
  print?: boolean;
  pr?: boolean;
  interview?: boolean;
  html?: boolean;
  force?: boolean;
}

/** The text is all that follows, or else what stands in quotes before the other flags. */
const SAY = /(?:^|\s)--say(?:[=\s]\s*(?:(["'])(.*)\1(?=(?:\s+--\S+)*$)|(.*))|$)/s;
/** Quoted text comes first, so that a flag within it is passed over. */
const FLAG = /(?:^|\s)(?:@?"[^"]*"|@?'[^']*'|--(mode|dir|out|language)(?:=|\s+|$)("[^"]*"|'[^']*'|\S*)|--(\S+))/g;

function unquoted(text: string): string {
  return text.replace(/^(@?)(["'])(.*)\2$/, "$1$3");
}

function readFlags(text: string): { flags: Omit<Request, "subject">; words: string } {
  const flags: Omit<Request, "subject"> = {};
  const words = text.replace(
    FLAG,
    (whole, name?: "mode" | "dir" | "out" | "language", value?: string, toggle?: string) => {
      if (name && !value) throw new UserError(`--${name} needs a value.`, "See /tdd-pair help.");
      if (name && value) flags[name] = unquoted(value);
      else if (
        toggle === "pr" ||
        toggle === "interview" ||
        toggle === "html" ||
        toggle === "force" ||
        toggle === "print"
      )
        flags[toggle] = true;
      else if (toggle === "help") flags.command = "help";
      else if (toggle) throw new UserError(`/tdd-pair has no flag --${toggle}.`, "See /tdd-pair help.");
      else return whole;
      return "";
    },
  );
  return { flags, words: words.trim() };
}

/** `isFile` lets a file's name start with a command's word. */
export function readRequest(typed: string, isFile: (name: string) => boolean): Request {
  // Before the flags are read, since those commands have flags of their own.
  const [opening = ""] = typed.toLowerCase().split(/\s/);
  if (SHELL_COMMANDS.includes(opening) && !isFile(typed.replace(/\s+--.*/s, ""))) {
    const here = opening === "init" ? ", or /tdd:init here" : "";
    throw new UserError(`"${opening}" runs on the command line.`, `Use tdd-pair ${opening} in a shell${here}.`);
  }
  const said = SAY.exec(typed);
  const { flags, words } = readFlags(typed.replace(SAY, ""));
  const [, first = "", rest = ""] = /^(\S*)\s*(.*)$/s.exec(words) ?? [];
  const word = rest && isFile(words) ? "" : first.toLowerCase();
  const command = Object.hasOwn(COMMANDS, word) ? (word as keyof typeof COMMANDS) : undefined;
  const mode = isLearnerMode(command) ? command : flags.mode?.toLowerCase();
  if (mode !== undefined && !MODES.includes(mode))
    throw new UserError(`"${mode}" is not a mode.`, "Use --mode=coach or --mode=practice, or leave it out.");
  if (flags.dir !== undefined && command !== "review")
    throw new UserError("In pi, --dir is only for review.", "Start pi in that folder.");
  if (flags.print && command !== "submit") throw new UserError("--print is only for submit.", "See /tdd-pair help.");
  const say = said ? (said[2] ?? said[3] ?? "") : undefined;
  return { command, ...flags, subject: unquoted(command ? rest : words), mode, say };
}
