package tddpair;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import leetcode.Nodes.Kind;

/** A `Shape` or a `Callable` of languages/shape.ts. */
record Shape(Map<String, Object> fields) {
    /** A `ValueType`. */
    record Value(Map<String, Object> fields) {
        String kind() {
            return (String) fields.get("kind");
        }

        Value element() {
            return new Value(Channel.cast(fields.get("of")));
        }

        /** Null where it holds no nodes. */
        Kind nodeKind() {
            if (kind().equals("array")) return element().nodeKind();
            String name = kind().toUpperCase(Locale.ROOT).replace('-', '_');
            for (Kind kind : Kind.values()) if (kind.name().equals(name)) return kind;
            return null;
        }
    }

    String name() {
        return (String) fields.get("name");
    }

    String style() {
        return (String) fields.get("style");
    }

    boolean isClass() {
        return style().equals("design") || style().equals("drain");
    }

    List<Value> params() {
        return Channel.<List<Map<String, Object>>>cast(fields.get("params")).stream().map(Value::new).toList();
    }

    Value returns() {
        return new Value(Channel.cast(fields.get("returns")));
    }

    Value answer() {
        return new Value(Channel.cast(fields.get("answer")));
    }

    List<Shape> methods() {
        return Channel.<List<Map<String, Object>>>cast(fields.getOrDefault("methods", List.of())).stream().map(Shape::new).toList();
    }

    /** What a class called Node is in this problem: the rarest kind that it has, or null. */
    Kind nodeKind() {
        Kind found = returns().nodeKind();
        for (Value param : params()) found = rarer(found, param.nodeKind());
        for (Shape method : methods()) found = rarer(found, method.nodeKind());
        return found;
    }

    private static Kind rarer(Kind one, Kind other) {
        return one == null || (other != null && other.compareTo(one) > 0) ? other : one;
    }

    /** The parameter that an in-place function changes: the first that is not a scalar. */
    int changedParameter() {
        List<Value> params = params();
        for (int i = 0; i < params.size(); i++) {
            if (params.get(i).kind().equals("array") || params.get(i).nodeKind() != null) return i;
        }
        return 0;
    }
}
