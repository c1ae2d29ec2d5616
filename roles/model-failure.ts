import { UserError } from "../enforcer/errors.ts";

const REFUSED_KEY = /\b40[13]\b|unauthori[sz]ed|authentication|(invalid|incorrect|no) (x-)?api.?key/i;
const FULL_CONTEXT = /context.{0,20}(length|window|size)|prompt is too long|too many tokens/i;
const RATE_LIMIT = /\b429\b|rate.?limit|too many requests/i;

/** A provider's failure that pi's own retries did not get past. */
export class ModelFailure extends UserError {
  readonly kind: "refused-key" | "full-context" | "rate-limit" | "unavailable";

  constructor(model: string, report: string) {
    const detail = report.replace(/\s+/g, " ").slice(0, 300);
    if (REFUSED_KEY.test(report)) {
      super(`The key for ${model} was refused (${detail}).`, "Run /login in pi, or correct the provider's API key.");
      this.kind = "refused-key";
    } else if (FULL_CONTEXT.test(report)) {
      super(`The context of ${model} is full (${detail}).`, "Resume with a model that has a larger context.");
      this.kind = "full-context";
    } else if (RATE_LIMIT.test(report)) {
      super(`${model} is rate-limited (${detail}).`, "Resume later, or with another model.");
      this.kind = "rate-limit";
    } else {
      super(`${model} failed (${detail}).`, "Resume when the provider is back, or with another model.");
      this.kind = "unavailable";
    }
  }
}
