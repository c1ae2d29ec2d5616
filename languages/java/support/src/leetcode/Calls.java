package leetcode;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import leetcode.Nodes.Kind;

/** Calls a solution with printed arguments. */
public final class Calls {
    /** What `guess` and `isBadVersion` answer by. */
    public static long secret;

    private Calls() {}

    public static Object[] arguments(Executable code, Kind kind, List<?> printed) {
        Type[] types = code.getGenericParameterTypes();
        Object[] args = new Object[code.getParameterCount() - Members.hiddenParameters(code)];
        for (int i = 0; i < args.length; i++) {
            Type type = types[types.length - args.length + i];
            args[i] = Values.build(type, kindIn(type, kind), i < printed.size() ? printed.get(i) : null);
        }
        return args;
    }

    /** The kind of the nodes in a declared type, or null. A class's links decide before the problem's `kind` does. */
    public static Kind kindIn(Type type, Kind kind) {
        Class<?> plain = Values.classOf(type);
        if (plain.isArray() || Iterable.class.isAssignableFrom(plain)) return kindIn(Values.elementOf(type), kind);
        if (!Members.has(plain, "val")) return null;
        Kind own = Nodes.kindOf(plain);
        return own != null && (kind == null || plain.getSimpleName().matches("ListNode|TreeNode")) ? own : kind;
    }

    public static Object returned(Method method, Kind kind, Object value) {
        return Values.print(kindIn(method.getGenericReturnType(), kind), value);
    }

    /** The one that takes so many arguments, or else the nearest with fewer. */
    public static Executable constructor(Class<?> type, int count) {
        return Arrays.stream(type.getDeclaredConstructors())
            .filter(one -> one.getParameterCount() - Members.hiddenParameters(one) <= count)
            .max(Comparator.<Executable>comparingInt(Executable::getParameterCount).thenComparing(one -> -Members.privacy(one)))
            .orElseThrow(() -> new BadValue(type.getSimpleName() + " has no constructor with " + count + " parameters"));
    }

    /** Builds all arguments now. The result makes the object, calls its methods and gives their printed answers. */
    public static Supplier<List<Object>> script(Class<?> type, Kind kind, List<?> names, List<?> lists) {
        Executable[] codes = new Executable[names.size()];
        Object[][] args = new Object[codes.length][];
        for (int i = 0; i < codes.length; i++) {
            List<Object> printed = Values.items(lists.get(i));
            codes[i] = i == 0 ? constructor(type, printed.size()) : Members.method(type, (String) names.get(i), printed.size());
            args[i] = arguments(codes[i], kind, printed);
        }
        return () -> {
            Object instance = Members.call(codes[0], null, args[0]);
            List<Object> answers = new ArrayList<>();
            answers.add(null);
            // Each is printed at once, as a later call may change what this one returned.
            for (int i = 1; i < codes.length; i++) {
                answers.add(returned((Method) codes[i], kind, Members.call(codes[i], instance, args[i])));
            }
            return answers;
        };
    }
}
