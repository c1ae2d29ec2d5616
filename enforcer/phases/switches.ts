// What the user's commands do. None of them has a gate, and none changes the user's files.
import { messageOf, UserError } from "../errors.ts";
import { loadRules, lockPatterns, type Phase } from "../rules/rules.ts";
import { unmatchedGlobs } from "../rules/unmatched.ts";
import { guidanceText, paragraphs, rulesSummary, statusHeadline } from "./messages.ts";
import type { Project } from "./project.ts";
import { type EnforcerState, INITIAL_STATE } from "./state.ts";

export interface Status {
  text: string;
  details: { enabled: boolean; phase: Phase; blockedInRed: string[]; blockedInGreen: string[]; testCommands: string[] };
}

export async function turnOn(project: Project): Promise<string> {
  const { enabled, trusted, phase } = stateOrInitial(project);
  return enabled && trusted ? statusOf(project).text : jumpTo(project, phase);
}

/** Starts `phase` from the files and the test results as they are now. */
export async function jumpTo(project: Project, phase: Phase): Promise<string> {
  const rules = loadRules(project.root);
  await project.runs.cancel();
  const state = stateOrInitial(project);
  const visit = await project.newVisit(rules, phase);
  const earlier = state.phase === phase ? state.stages.slice(0, -1) : state.stages;
  const ignores = await project.currentIgnores(rules);
  await project.moveOn(state, { ...state, enabled: true, trusted: true, phase, ignores, stages: [...earlier, visit] });
  project.runs.gather(visit.id, rules);
  return paragraphs(
    guidanceText(phase, rules),
    ...unmatchedGlobs(project.root, rules),
    `Running ${rules.testCommands.join(", ")} once, to see where the tests stand. The agent's first change waits for it.`,
  );
}

export async function turnOff(project: Project): Promise<string> {
  await project.runs.cancel();
  const state = stateOrInitial(project);
  await project.moveOn(state, { ...state, enabled: false });
  return `The TDD enforcer is off. /tdd:on goes on in ${state.phase.toUpperCase()}.`;
}

export async function reset(project: Project): Promise<string> {
  await project.runs.cancel();
  await project.moveOn(stateOrInitial(project), INITIAL_STATE);
  return "The TDD enforcer is off, in RED, with no history. Your files and /tdd:recover's list are as they were.";
}

export function statusOf(project: Project): Status {
  const { state } = project;
  const basics = { enabled: state.enabled, phase: state.phase };
  try {
    const rules = loadRules(project.root);
    const lists = { blockedInRed: lockPatterns(rules.red), blockedInGreen: lockPatterns(rules.green) };
    return {
      text: paragraphs(statusHeadline(state), rulesSummary(rules), ...unmatchedGlobs(project.root, rules)),
      details: { ...basics, ...lists, testCommands: rules.testCommands },
    };
  } catch (error) {
    return {
      text: paragraphs(statusHeadline(state), messageOf(error), state.enabled && "Until then the agent can only read."),
      details: { ...basics, blockedInRed: [], blockedInGreen: [], testCommands: [] },
    };
  }
}

/** A damaged state must not stand in the way of the user's commands, which replace it. */
function stateOrInitial(project: Project): EnforcerState {
  try {
    return project.state;
  } catch (error) {
    if (error instanceof UserError) return INITIAL_STATE;
    throw error;
  }
}
