"""Rewrites a test file so that its assertions are counted, and say what they compared."""

import ast
import collections

# No code can spell this name, under which a rewritten module finds `Assertions`.
GLOBAL_NAME = "@assertions"
MOST_VALUE_LENGTH = 300


class Assertions:
    """What the running test has asserted."""

    count = 0
    _kept = {}

    @classmethod
    def begin(cls):
        cls.count += 1

    @classmethod
    def keep(cls, role, value):
        cls._kept[role] = value
        return value

    @classmethod
    def explain(cls, code, roles, message=None):
        note = "" if message is None else f" ({message})"
        lines = [f"{role}: {_brief(cls._kept[role])}" for role in sorted(roles, key=lambda role: role != "Expected")]
        return "\n".join([f"assert {_cut(code)}{note}", *lines])


def _cut(text):
    return text if len(text) <= MOST_VALUE_LENGTH else f"{text[:MOST_VALUE_LENGTH]}…"


def _brief(value):
    try:
        return _cut(repr(value))
    except Exception:
        return f"<{type(value).__name__}>"


def _call(method, *args):
    values = [arg if isinstance(arg, ast.AST) else ast.Constant(arg) for arg in args]
    return ast.Call(ast.Attribute(ast.Name(GLOBAL_NAME, ast.Load()), method, ast.Load()), values, [])


def _is_literal(node):
    return not any(isinstance(part, (ast.Name, ast.Call)) for part in ast.walk(node))


def _keep_values(node):
    """Makes the assertion keep the values that it tests, and gives their roles."""
    test = node.test
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        test.operand = _call("keep", "Actual", test.operand)
        return ("Actual",)
    if not isinstance(test, ast.Compare) or len(test.ops) > 1:
        node.test = _call("keep", "Actual", test)
        return ("Actual",)
    if not isinstance(test.ops[0], (ast.Eq, ast.Is)):
        roles = ("Left", "Right")
    else:
        roles = ("Expected", "Actual") if _is_literal(test.left) else ("Actual", "Expected")
    test.left, test.comparators[0] = _call("keep", roles[0], test.left), _call("keep", roles[1], test.comparators[0])
    return roles


class _Rewriter(ast.NodeTransformer):
    def visit_Assert(self, node):
        code = ast.unparse(node.test)
        roles = _keep_values(node)
        node.msg = _call("explain", code, roles, node.msg)
        return [ast.copy_location(ast.Expr(_call("begin")), node), node]


def _refuse_twins(scope, path):
    """Python would silently keep only the later of two tests with one name."""
    seen = collections.Counter()
    for node in scope.body:
        if isinstance(node, ast.ClassDef):
            _refuse_twins(node, path)
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)) and node.name.startswith(("test", "Test")):
            seen[node.name] += 1
            if seen[node.name] > 1:
                raise SyntaxError(f"{node.name} is defined twice. Rename one.", (path, node.lineno, 1, None))


def rewritten(source, path):
    tree = ast.parse(source, path)
    _refuse_twins(tree, path)
    return ast.fix_missing_locations(_Rewriter().visit(tree))
