import { UserError } from "../enforcer/errors.ts";

export type ModelFault =
  | "refused-key"
  | "no-credit"
  | "usage-limit"
  | "unknown-model"
  | "full-context"
  | "cut-off"
  | "rate-limit"
  | "unavailable";

/** A failure of a model or of its provider. Once it is thrown, the retries have not got past it. */
export class ModelFailure extends UserError {
  readonly kind: ModelFault;
  /** The time before which the provider wants no further request, in milliseconds since 1970. */
  readonly retryAt?: number;

  constructor(kind: ModelFault, cause: string, hint: string, retryAt?: number) {
    super(cause, hint);
    this.kind = kind;
    this.retryAt = retryAt;
  }

  /** Whether a request about any other problem would fail too. */
  get failsEveryRequest(): boolean {
    return ["refused-key", "no-credit", "usage-limit", "unknown-model"].includes(this.kind);
  }
}
