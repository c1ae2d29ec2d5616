package tddpair;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import leetcode.Calls;
import leetcode.Members;
import leetcode.Nodes.Kind;
import leetcode.Values;

/** Finds the class or the method that a problem means, whatever the solution calls it. `method` is null for a class. */
record Entry(Class<?> owner, Method method) {
    /** The message continues a sentence about the code. */
    static final class NotFound extends Exception {
        final boolean isUnjudged;

        NotFound(String message, boolean isUnjudged) {
            super(message);
            this.isUnjudged = isUnjudged;
        }
    }

    static Entry find(List<Class<?>> types, Shape shape) throws NotFound {
        List<Class<?>> concrete = where(types, type -> !Modifier.isAbstract(type.getModifiers()));
        return shape.isClass() ? findClass(concrete, shape) : findMethod(concrete, shape);
    }

    private static Entry findClass(List<Class<?>> types, Shape shape) throws NotFound {
        List<Class<?>> found = where(types, type -> type.getSimpleName().equals(shape.name()));
        if (found.isEmpty()) {
            found = where(types, type -> shape.methods().stream().allMatch(wanted ->
                Members.methods(type).stream().anyMatch(method -> method.getName().equals(wanted.name()))));
        }
        return new Entry(only(preferring(found, type -> !type.isMemberClass()), shape, Class::getSimpleName), null);
    }

    private static Entry findMethod(List<Class<?>> types, Shape shape) throws NotFound {
        List<Entry> all = new ArrayList<>();
        for (Class<?> type : types) {
            for (Method method : type.getDeclaredMethods()) {
                if (!method.isSynthetic() && method.getParameterCount() == shape.params().size()) all.add(new Entry(type, method));
            }
        }
        List<Entry> found = where(all, entry -> entry.method.getName().equals(shape.name()));
        if (found.isEmpty()) found = where(all, entry -> entry.fits(shape) && !entry.isDriver());
        found = preferring(found, entry -> entry.fits(shape));
        found = preferring(found, entry -> entry.owner.getSimpleName().equals("Solution"));
        found = preferring(found, entry -> Members.privacy(entry.method) < 2);
        found = preferring(found, entry -> !entry.owner.isMemberClass());
        found = preferring(found, entry -> Members.privacy(entry.method) == 0);
        return only(found, shape, entry -> entry.owner.getSimpleName() + "." + entry.method.getName());
    }

    /** What the class calls one of the problem's methods. LeetCode has renamed some since their statements were written. */
    String nameOf(Shape wanted, Shape shape) throws NotFound {
        if (Members.methods(owner).stream().anyMatch(method -> method.getName().equals(wanted.name()))) return wanted.name();
        List<Entry> others = where(
            Members.methods(owner).stream().distinct().map(method -> new Entry(owner, method)).toList(),
            entry -> entry.method.getDeclaringClass() == owner && Members.privacy(entry.method) < 2 && !entry.isDriver()
                && entry.method.getParameterCount() == wanted.params().size() && entry.fits(wanted)
                && shape.methods().stream().noneMatch(one -> one.name().equals(entry.method.getName()))
        );
        if (others.isEmpty()) return wanted.name();
        Function<Entry, String> name = entry -> entry.method.getName();
        return name.apply(only(preferring(others, entry -> Members.privacy(entry.method) == 0), wanted, name));
    }

    private boolean isDriver() {
        return method.getName().equals("main") && method.getReturnType() == void.class;
    }

    private boolean fits(Shape shape) {
        Type[] types = method.getGenericParameterTypes();
        for (int i = 0; i < types.length; i++) if (!holds(types[i], shape.params().get(i))) return false;
        return holds(method.getGenericReturnType(), shape.returns());
    }

    private static boolean holds(Type type, Shape.Value value) {
        Class<?> plain = Values.classOf(type);
        boolean isText = plain == String.class || plain == char.class || plain == Character.class;
        boolean isBoolean = plain == boolean.class || plain == Boolean.class;
        boolean isMany = plain.isArray() || Iterable.class.isAssignableFrom(plain);
        return plain == Object.class || switch (value.kind()) {
            case "void" -> plain == void.class;
            case "boolean" -> isBoolean;
            case "string" -> isText || plain == char[].class;
            case "number" -> Number.class.isAssignableFrom(plain) || (plain.isPrimitive() && !isText && !isBoolean && plain != void.class);
            case "array" -> isMany && holds(Values.elementOf(type), value.element());
            default -> value.nodeKind() == null || (!isMany && Calls.kindIn(type, Kind.GRAPH) != null);
        };
    }

    private static <T> List<T> where(List<T> items, Predicate<T> test) {
        return items.stream().filter(test).toList();
    }

    private static <T> List<T> preferring(List<T> items, Predicate<T> test) {
        List<T> preferred = where(items, test);
        return preferred.isEmpty() ? items : preferred;
    }

    private static <T> T only(List<T> found, Shape shape, Function<T, String> nameOf) throws NotFound {
        if (found.size() == 1) return found.get(0);
        if (found.isEmpty()) throw new NotFound("defines no " + shape.name() + " that takes the problem's input", false);
        String names = String.join(", ", found.stream().map(nameOf).sorted().toList());
        throw new NotFound("has several candidates for " + shape.name() + ": " + names, true);
    }
}
