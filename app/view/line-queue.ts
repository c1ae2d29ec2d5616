/** Lines that a person has typed, kept until the session asks for them. */
export class LineQueue {
  private readonly lines: string[] = [];
  private ended = false;
  private wake?: () => void;

  push(line: string): void {
    this.lines.push(line);
    this.wake?.();
  }

  end(): void {
    this.ended = true;
    this.wake?.();
  }

  /** Undefined once the input has ended, or on an abort. */
  async next(signal: AbortSignal): Promise<string | undefined> {
    if (this.lines.length === 0 && !this.ended && !signal.aborted) {
      const { promise, resolve } = Promise.withResolvers<void>();
      const wake = (): void => resolve();
      this.wake = wake;
      signal.addEventListener("abort", wake);
      await promise;
      signal.removeEventListener("abort", wake);
    }
    return signal.aborted ? undefined : this.lines.shift();
  }
}
