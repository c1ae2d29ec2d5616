package tddpair;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import leetcode.Calls;
import leetcode.Json;
import leetcode.Members;
import leetcode.Nodes;
import leetcode.Nodes.Kind;
import leetcode.Values;

/** An observed solution reports its calls here. Those that a test makes are turned back into a statement's input. */
public final class Observer {
    /** For one test. A test of many random inputs needs no more to be judged. */
    private static final int MOST_CHARACTERS = 8_000_000, MOST_INPUTS = 200;

    private static Shape shape;
    /** By the JSON of their inputs. */
    private static final Map<String, Object> answers = new HashMap<>();
    /** Each object of a class is one input: the names called, and an argument list for each. */
    private static final Map<Object, List<List<Object>>> scripts = new IdentityHashMap<>();
    private static List<Object> inputs = new ArrayList<>();
    private static List<Object> lastInput;
    private static int room = MOST_CHARACTERS, depth;

    private Observer() {}

    static void configure(Map<String, Object> settings) {
        shape = new Shape(Channel.cast(settings.get("shape")));
        List<Map<String, Object>> given = Channel.cast(settings.getOrDefault("answers", List.of()));
        for (Map<String, Object> one : given) answers.put(Json.write(one.get("args")), one.get("answer"));
    }

    /** The inputs since the last time, or null if nothing is observed. */
    static List<Object> takeInputs() {
        List<Object> taken = inputs;
        inputs = new ArrayList<>();
        scripts.clear();
        room = MOST_CHARACTERS;
        depth = 0;
        return shape == null ? null : taken;
    }

    /** Whether the call comes from outside the solution. */
    public static boolean enter() {
        return depth++ == 0;
    }

    public static void leave() {
        depth--;
    }

    public static void called(Object[] args) {
        lastInput = copyOf(() -> inputOf(args));
        keep(lastInput);
    }

    public static void calledOn(Object instance, String name, Object[] args) {
        boolean isConstructor = name.equals(shape.name());
        if (shape.style().equals("drain")) {
            if (isConstructor) called(args);
            return;
        }
        List<List<Object>> script = scripts.get(instance);
        if (script == null) {
            scripts.put(instance, script = List.of(new ArrayList<>(), new ArrayList<>()));
            keep(script);
            // A class need not declare a constructor.
            if (!isConstructor) calledOn(instance, shape.name(), new Object[0]);
        } else if (isConstructor) script.forEach(List::clear);
        Shape callable = shape.methods().stream().filter(one -> one.name().equals(name)).findFirst().orElse(shape);
        script.get(0).add(name);
        script.get(1).add(copyOf(() -> printAll(callable, args)));
    }

    /** What stands in for the solution's answer to the call that was just reported. */
    public static Object answer(Class<?> owner) {
        String key = Json.write(lastInput);
        if (!answers.containsKey(key)) throw new IllegalStateException("The oracle has no answer for this input.");
        Method method = Members.method(owner, shape.name(), shape.params().size());
        if (method.getReturnType() == void.class) return null;
        return Values.build(method.getGenericReturnType(), shape.answer().nodeKind(), answers.get(key));
    }

    private static void keep(List<?> input) {
        if (input != null && room >= 0 && inputs.size() < MOST_INPUTS) inputs.add(input);
    }

    /** Null where the arguments cannot be printed. */
    private static List<Object> copyOf(Supplier<List<Object>> printed) {
        try {
            List<Object> copy = printed.get();
            room -= Json.write(copy).length();
            return copy;
        } catch (RuntimeException error) {
            return null;
        }
    }

    private static List<Object> printAll(Shape callable, Object[] args) {
        List<Object> printed = new ArrayList<>();
        for (Shape.Value param : callable.params()) {
            // Such a tree is printed by its next pointers only as an answer.
            Kind kind = param.nodeKind() == Kind.LINKED_TREE ? Kind.TREE : param.nodeKind();
            printed.add(Values.print(kind, args[printed.size()]));
        }
        return printed;
    }

    private static List<Object> inputOf(Object[] args) {
        switch (shape.style()) {
            case "cycle":
                List<Object> nodes = Nodes.reachable(args[0]);
                Object afterTail = nodes.isEmpty() ? null : Members.get(nodes.get(nodes.size() - 1), "next");
                return List.of(Nodes.valuesOf(nodes), Nodes.placeAmong(nodes, afterTail));
            case "intersection":
                List<Object> one = Nodes.reachable(args[0]), other = Nodes.reachable(args[1]), shared = Nodes.shared(one, other);
                Object value = shared.isEmpty() ? 0 : Members.get(shared.get(0), "val");
                return List.of(value, Nodes.valuesOf(one), Nodes.valuesOf(other), one.size() - shared.size(), other.size() - shared.size());
            case "node-values":
                List<Object> printed = printAll(shape, args);
                List<Map<String, Object>> types = Channel.cast(shape.fields().get("inputs"));
                for (int i = 0; i < args.length; i++) {
                    if (!types.get(i).get("kind").equals(shape.params().get(i).kind())) printed.set(i, Members.get(args[i], "val"));
                }
                return printed;
            case "guess", "bad-version":
                return Arrays.asList(args[0], Calls.secret);
            default:
                return printAll(shape, args);
        }
    }
}
