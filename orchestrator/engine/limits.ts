import type { Run } from "./session.ts";
import { type Limits, SETTINGS_FILE } from "./settings.ts";

/** Ends a session as "stopped". It can be resumed. */
export class Stop extends Error {
  readonly limit?: keyof Limits;

  constructor(reason: string, limit?: keyof Limits) {
    super(reason);
    this.limit = limit;
  }
}

/** The person has left an interactive session for now. */
export class Pause extends Stop {
  constructor() {
    super("The session is paused.");
  }
}

export function limitReached(limits: Limits, name: keyof Limits): Stop {
  return new Stop(`The limit "${name}" (${limits[name]}) is reached. Raise limits.${name} in ${SETTINGS_FILE}.`, name);
}

/** Throws when the session may not pay for another request. */
export function checkBudget({ journal, settings: { limits }, otherCost }: Run): void {
  const { usage } = journal.state;
  if (usage.requests >= limits.requests) throw limitReached(limits, "requests");
  if (usage.cost + (otherCost?.() ?? 0) >= limits.costUsd) throw limitReached(limits, "costUsd");
}
