import { expect, it } from "vitest";
import { checkHandoff } from "../../../orchestrator/engine/pair/claims.ts";
import { decodeReply, HANDOFF_FORMS } from "../../../roles/replies/reply.ts";
import { red, TESTS } from "../../support/gaps.ts";

const SEEN = { cycle: 1, files: [TESTS], newTest: "Widest Gap > one post", untrue: "pass" };

it.each([
  ["Done!", "no-handoff"],
  [red({ Phase: "GREEN" }), "bad-handoff"],
  [red({ "New test": "something else" }), "wrong-test"],
  [red({ Cycle: "7" }), "wrong-cycle"],
  [red({ "Test file": "other.test.ts" }), "wrong-file"],
  [red({ "Test output": "PASS 1 test" }), "wrong-outcome"],
  [
    red({ Cycle: "1", "Test file": `\`${TESTS}\``, "New test": "'One post'", "Test output": "FAIL 1 failed" }),
    undefined,
  ],
])("checks the claims of %j", (text, code) => {
  expect(checkHandoff(decodeReply({ text }, HANDOFF_FORMS.driver), SEEN)[0]?.code).toBe(code);
});
