import type { AnyState } from "../../api/reports.ts";
import { hasClock, statusLine } from "./status.ts";

const TICK_MS = 1000;

/** Keeps a running session's status line current: after each event, and each second where it has a clock. */
export class LiveStatus {
  private readonly show: (text: string) => void;
  private timer?: NodeJS.Timeout;

  constructor(show: (text: string) => void) {
    this.show = show;
  }

  update(state: AnyState): void {
    this.stop();
    const draw = (): void => this.show(statusLine(state, true));
    draw();
    if (state.status === "running" && hasClock(state)) this.timer = setInterval(draw, TICK_MS).unref();
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
