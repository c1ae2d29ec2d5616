package tddpair;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import leetcode.BadValue;
import leetcode.Calls;
import leetcode.Members;
import leetcode.Nodes;
import leetcode.Nodes.Kind;
import leetcode.Values;

/** How a statement's inputs become a call in each `CallStyle`, and what of that call is the answer. */
final class Styles {
    /** Only `run` is timed: building the arguments and printing the answer are not the solution's work. */
    record Call(Supplier<?> run, UnaryOperator<Object> answer) {}

    private final Shape shape;
    private final Class<?> owner;
    private final Method method;
    private final Kind kind;

    Styles(Shape shape, Entry entry) {
        this.shape = shape;
        owner = entry.owner();
        method = entry.method();
        kind = shape.nodeKind();
    }

    Call prepare(List<Object> inputs) {
        return switch (shape.style()) {
            case "design" -> design(Values.items(inputs.get(0)), Values.items(inputs.get(1)));
            case "drain" -> drain(inputs);
            case "in-place" -> inPlace(arguments(inputs), shape.changedParameter());
            case "prefix" -> prefix(arguments(inputs));
            case "cycle" -> cycle(arguments(inputs)[0], number(inputs, 1));
            case "intersection" -> intersection(inputs);
            case "node-values" -> nodeValues(inputs);
            case "delete-node" -> deleteNode(arguments(inputs)[0], number(inputs, 1));
            case "round-trip" -> roundTrip(arguments(inputs));
            case "guess", "bad-version" -> {
                Calls.secret = ((Number) inputs.get(1)).longValue();
                yield plain(arguments(inputs));
            }
            default -> isUnsigned() ? unsigned(number(inputs, 0)) : plain(arguments(inputs));
        };
    }

    private static int number(List<Object> inputs, int index) {
        return ((Number) inputs.get(index)).intValue();
    }

    private Object[] arguments(List<Object> inputs) {
        return Calls.arguments(method, kind, inputs);
    }

    private Supplier<Object> calling(Object... args) {
        return () -> Members.call(method, Modifier.isStatic(method.getModifiers()) ? null : Members.blank(owner), args);
    }

    private Object printed(Object returned) {
        return Calls.returned(method, kind, returned);
    }

    private Object printedArgument(int index, Object value) {
        return Values.print(Calls.kindIn(method.getGenericParameterTypes()[index], kind), value);
    }

    private Call plain(Object[] args) {
        // A copy prints just like its original, so only identity can tell them apart.
        Kind returned = shape.returns().nodeKind();
        boolean copies = (returned == Kind.GRAPH || returned == Kind.RANDOM_LIST) && args.length > 0
            && shape.params().get(0).kind().equals(shape.returns().kind());
        List<Object> originals = Nodes.reachable(copies ? args[0] : null);
        return new Call(calling(args), answer -> {
            if (copies && !Nodes.shared(Nodes.reachable(answer), originals).isEmpty()) {
                throw new BadValue("the copy shares nodes with the original");
            }
            return printed(answer);
        });
    }

    /** LeetCode declares these two with int, which Java has only with a sign, and prints their 32 bits without one. */
    private boolean isUnsigned() {
        return List.of("reverseBits", "hammingWeight").contains(shape.name())
            && List.of(method.getParameterTypes()).equals(List.of(int.class));
    }

    private Call unsigned(int bits) {
        return new Call(calling(bits), answer -> answer instanceof Integer signed ? Integer.toUnsignedLong(signed) : printed(answer));
    }

    private Call inPlace(Object[] args, int changed) {
        return new Call(calling(args), ignored -> printedArgument(changed, args[changed]));
    }

    private Call prefix(Object[] args) {
        return new Call(calling(args), count -> Values.print(null, Values.firstOf(args[0], count)));
    }

    private Call design(List<Object> names, List<Object> lists) {
        List<Object> silent = new ArrayList<>();
        for (Shape callable : shape.methods()) {
            if (callable.returns().kind().equals("void")) silent.add(callable.name());
            // Some statements give a call without parameters the list [null].
            if (!callable.params().isEmpty()) continue;
            for (int i = 1; i < names.size(); i++) if (callable.name().equals(names.get(i))) lists.set(i, null);
        }
        return new Call(Calls.script(owner, kind, names, lists), returned -> {
            List<Object> answers = Values.items(returned);
            for (int i = 1; i < names.size(); i++) if (silent.contains(names.get(i))) answers.set(i, null);
            return answers;
        });
    }

    private Call drain(List<Object> inputs) {
        Executable constructor = Calls.constructor(owner, inputs.size());
        Object[] args = Calls.arguments(constructor, kind, inputs);
        Method hasNext = Members.method(owner, "hasNext", 0), next = Members.method(owner, "next", 0);
        return new Call(() -> {
            Object iterator = Members.call(constructor, null, args);
            List<Object> items = new ArrayList<>();
            while ((boolean) Members.call(hasNext, iterator)) items.add(Members.call(next, iterator));
            return items;
        }, items -> Values.print(null, items));
    }

    private Call cycle(Object head, int pos) {
        List<Object> nodes = Nodes.reachable(head);
        boolean givesNode = shape.returns().nodeKind() != null;
        return new Call(calling(Nodes.withCycle(head, pos)), answer -> givesNode ? Nodes.placeAmong(nodes, answer) : printed(answer));
    }

    private Call intersection(List<Object> inputs) {
        boolean isShared = number(inputs, 0) != 0;
        Object own = isShared ? Values.firstOf(inputs.get(2), inputs.get(4)) : inputs.get(2);
        Object[] heads = arguments(List.of(inputs.get(1), own));
        Object shared = Nodes.nodeAt(heads[0], isShared ? number(inputs, 3) : -1);
        return new Call(calling(heads[0], Nodes.joined(heads[1], shared)), answer -> {
            if (answer == null) return 0;
            if (answer != shared) throw new BadValue("it is not the first shared node");
            return Members.get(shared, "val");
        });
    }

    private Call nodeValues(List<Object> inputs) {
        List<Object> built = new ArrayList<>(inputs);
        for (int i = 1; i < shape.params().size(); i++) {
            if (shape.params().get(i).kind().equals("tree") && inputs.get(i) instanceof Number) built.set(i, null);
        }
        Object[] args = arguments(built);
        for (int i = 1; i < args.length; i++) {
            if (built.get(i) == null && inputs.get(i) != null) args[i] = Nodes.nodeWith(args[0], number(inputs, i));
        }
        boolean byValue = shape.returns().kind().equals("tree") && shape.answer().nodeKind() == null;
        return new Call(calling(args), answer -> !byValue ? printed(answer) : answer == null ? null : Members.get(answer, "val"));
    }

    private Call deleteNode(Object head, int value) {
        return new Call(calling(Nodes.nodeWith(head, value)), ignored -> printedArgument(0, head));
    }

    private Call roundTrip(Object[] args) {
        Method inverse = Members.method(owner, shape.name().equals("encode") ? "decode" : "deserialize", 1);
        return new Call(() -> {
            Object codec = Members.blank(owner);
            if (!(Members.call(method, codec, args) instanceof String text)) throw new BadValue(shape.name() + " did not return a string");
            return Members.call(inverse, codec, text);
        }, answer -> Calls.returned(inverse, kind, answer));
    }
}
