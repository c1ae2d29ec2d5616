import type { Card, CardOverride } from "./card.ts";
import type { RoleModel } from "./models.ts";
import type { HandoffForm } from "./replies/reply.ts";

/** An exercise in a few facts, from which one narrow question can be made. */
export interface Outline {
  language: string;
  statement: string;
  name: string;
  params: { name: string; type: string }[];
  severalAnswers: boolean;
  /** Whether the order of the answer's items is free, and the order inside each. */
  outerOrder: boolean;
  innerOrder: boolean;
  stage: "test" | "code" | "refactor" | "ruling";
  /** What the orchestrator has to say, and this role's rejections in a row. */
  message?: string;
  rejections: { cause: string; evidence?: string }[];
  testCount: number;
  mayFinish: boolean;
  /** What has no test yet: an example, a bound of the constraints, a call with empty arrays. */
  untested: { example?: string; bound: boolean; emptyCall?: string };
  openTest?: { source: string; isExample: boolean; objection?: string };
  code: string;
  /** Why the oracle has come back to the Verifier. */
  doubt?: string;
}

/** A turn, before it is put in a form that its model can follow. */
export interface Ask {
  card: Card;
  override?: CardOverride;
  model: RoleModel;
  form?: HandoffForm;
  /** The one file that the role may write, where there is only one. */
  file?: string;
  /** The start of the prompt, where many turns share it. */
  context?: string;
  /** What the user has told the session. `prompt` holds it already, and a short form does not. */
  fromUser?: string;
  prompt(): Promise<string>;
  /** For a turn that has a short form. */
  outline?(): Promise<Outline | undefined>;
}
