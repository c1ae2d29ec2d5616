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
