/** An error that the user can fix. Front ends print the cause and the next step, and no stack trace. */
export class UserError extends Error {
  readonly hint: string;

  constructor(cause: string, hint: string) {
    super(`${cause} ${hint}`);
    this.name = "UserError";
    this.hint = hint;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The message without its next step, for a caller that has another. */
export function causeOf(error: unknown): string {
  const message = messageOf(error);
  return error instanceof UserError ? message.slice(0, message.length - error.hint.length).trimEnd() : message;
}
