import type { AnyState } from "../../api/reports.ts";
import type { Learner } from "../../api/sessions.ts";
import { hasClock, statusLine } from "./status.ts";

const TICK_MS = 1000;

/** Keeps a running session's status line current: after each event, and each second where it has a clock. */
export class LiveStatus {
  private readonly show: (text: string) => void;
  private timer?: NodeJS.Timeout;
  private state?: AnyState;
  private isAsking = false;

  constructor(show: (text: string) => void) {
    this.show = show;
  }

  update(state: AnyState): void {
    this.stop();
    this.state = state;
    const draw = (): void => this.show(statusLine(state, true, !this.isAsking));
    draw();
    if (state.status === "running" && hasClock(state)) this.timer = setInterval(draw, TICK_MS).unref();
  }

  /** Whenever a session is not asking its learner, they are waiting for it, and the line says for what. */
  following(learner: Learner): Learner {
    return {
      ask: (prompt, signal) => {
        this.setAsking(true);
        return learner.ask(prompt, signal).finally(() => this.setAsking(false));
      },
    };
  }

  private setAsking(isAsking: boolean): void {
    this.isAsking = isAsking;
    if (this.state) this.update(this.state);
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
