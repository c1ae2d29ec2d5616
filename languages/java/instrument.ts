// Adds calls to the classes of programs/junit to a source. No line moves, and a source with a syntax error stays as it is.
import { child, descendants, type Parse, type SyntaxNode } from "../../enforcer/source/syntax-tree.ts";
import type { Shape } from "../shape.ts";
import { type Member, membersOf } from "./declarations.ts";
import { type Edit, edited } from "./edits.ts";

const STEP = "tddpair.Probes.step();";
const LOOP = /^(for|enhanced_for|while|do)_statement$/;

function instrumented(parse: Parse, source: string, editsOf: (root: SyntaxNode) => Edit[]): string {
  const { root, errorLine } = parse(source);
  return errorLine ? source : edited(source, editsOf(root));
}

/** Marks each statement that asserts, since JUnit passes a test that checks nothing. */
export function markingAssertions(parse: Parse, source: string): string {
  return instrumented(parse, source, (root) => {
    const own = membersOf(root).map(({ name }) => name);
    const marked = new Set<number>();
    /** `around` are the statements of blocks that hold the node, the outermost first. */
    function visit(node: SyntaxNode, around: SyntaxNode[]): void {
      const called = node.type === "method_invocation" ? (child(node, "name")?.text ?? "") : "";
      const asserts = node.type === "assert_statement" || (called.startsWith("assert") && !own.includes(called));
      // These are reached only when the test fails, so it is the code around them that checks.
      const fails = called === "fail" || node.type === "throw_statement";
      const statement = asserts ? around.at(-1) : fails ? around[0] : undefined;
      if (statement) marked.add(statement.start);
      for (const part of node.children) visit(part, node.type === "block" ? [...around, part] : around);
    }
    visit(root, []);
    return [...marked].map((start) => ({ start, text: "tddpair.Probes.asserted();" }));
  });
}

export function countingSteps(parse: Parse, source: string): string {
  return instrumented(parse, source, (root) =>
    descendants(root).flatMap((node): Edit[] => {
      if (!LOOP.test(node.type) && node.type !== "method_declaration") return [];
      const body = child(node, "body");
      if (body?.type === "block") return [{ start: body.start + 1, text: STEP }];
      if (!body)
        return /^(for|while)/.test(node.type) ? [{ start: node.end - 1, end: node.end, text: `{${STEP}}` }] : [];
      return [
        { start: body.start, text: `{${STEP}` },
        { start: body.end, text: "}" },
      ];
    }),
  );
}

/** Reports the calls of the problem's method or class. With `standsIn`, the method returns what the observer gives. */
export function reportingCalls(parse: Parse, source: string, shape: Shape, standsIn: boolean): string {
  const isClass = shape.style === "design" || shape.style === "drain";
  const isReported = ({ owner, name, params }: Member): boolean =>
    (!isClass || owner === shape.name) &&
    [shape, ...shape.methods].some((one) => one.name === name && one.params.length === params.length);
  function report({ owner, name, params, returns, modifiers }: Member): string {
    const args = `new Object[] {${params.map((param) => param.name).join(", ")}}`;
    if (isClass) return modifiers.includes("static") ? "" : `tddpair.Observer.calledOn(this, "${name}", ${args});`;
    const answer = returns === "void" ? "return;" : `return (${returns}) tddpair.Observer.answer(${owner}.class);`;
    return `tddpair.Observer.called(${args}); ${standsIn ? answer : ""}`;
  }
  return instrumented(parse, source, (root) =>
    membersOf(root).flatMap((member) => {
      const body = child(member.node, "body");
      if (!body || !isReported(member)) return [];
      const first = body.children.find(({ type }) => type === "explicit_constructor_invocation");
      return [
        { start: first?.end ?? body.start + 1, text: `try { if (tddpair.Observer.enter()) { ${report(member)} }` },
        { start: body.end - 1, text: "} finally { tddpair.Observer.leave(); }" },
      ];
    }),
  );
}
