import { expect, it } from "vitest";
import { pullRequestBody } from "../../../../orchestrator/modes/task/wrap-up.ts";

it("lists a task's criteria and changed tests as plain text", () => {
  const criteria = [
    {
      step: 1,
      criterion: "price *triples*",
      kind: "change" as const,
      tests: ["test_a"],
      commits: ["0123456789abcdef"],
    },
    { step: 2, criterion: "none\n# is free", kind: "add", tests: [], commits: [], confirming: true },
  ];
  expect(pullRequestBody({ criteria, changedTests: ["doubles"], olderFailures: [] }, "")).toBe(
    String.raw`## Criteria

- price \*triples\* (change, 0123456789)
  - Test: test\_a
- none # is free (add, its test passed at once)

## Existing tests that were changed or removed

- doubles
`,
  );
});
