package leetcode;

import static leetcode.Members.callOn;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import leetcode.Nodes.Kind;

/** Between printed values and the types that a solution declares. `kind` is that of the nodes in a value, or null. */
public final class Values {
    private static final int MOST_DEPTH = 2000;

    private Values() {}

    public static Class<?> classOf(Type type) {
        if (type instanceof Class<?> plain) return plain;
        if (type instanceof ParameterizedType generic) return classOf(generic.getRawType());
        if (type instanceof GenericArrayType array) return classOf(array.getGenericComponentType()).arrayType();
        return type instanceof WildcardType wildcard ? classOf(wildcard.getUpperBounds()[0]) : Object.class;
    }

    public static Type elementOf(Type type) {
        if (type instanceof GenericArrayType array) return array.getGenericComponentType();
        if (classOf(type).isArray()) return classOf(type).getComponentType();
        if (!(type instanceof ParameterizedType generic)) return Object.class;
        return generic.getActualTypeArguments()[generic.getActualTypeArguments().length - 1];
    }

    /** The items of an array or a collection, in a new list. */
    public static List<Object> items(Object value) {
        List<Object> items = new ArrayList<>();
        if (value instanceof Iterable<?> iterable) iterable.forEach(items::add);
        else if (value != null && value.getClass().isArray()) {
            for (int i = 0, length = Array.getLength(value); i < length; i++) items.add(Array.get(value, i));
        } else if (value != null) throw new BadValue(value + " is not an array or a list");
        return items;
    }

    public static List<Object> firstOf(Object value, Object count) {
        List<Object> items = items(value);
        if (count instanceof Number n && n.longValue() >= 0 && n.longValue() <= items.size()) {
            return items.subList(0, n.intValue());
        }
        throw new BadValue(count + " is not a count of the array's elements");
    }

    public static Object build(Type type, Kind kind, Object printed) {
        Class<?> wanted = classOf(type);
        if (printed == null && !wanted.isPrimitive()) return null;
        boolean isNested = printed instanceof List || printed instanceof Map;
        if (wanted == Object.class || (!isNested && wanted.isInstance(printed))) return printed;
        Object built = wanted.isArray() || wanted.getModule().isNamed()
            ? isNested ? container(type, kind, printed) : scalar(wanted, printed)
            : object(wanted, kind, printed);
        if (built != null || printed instanceof List && Members.has(wanted, "val")) return built;
        String text = Json.write(print(null, printed));
        throw new BadValue("the type " + wanted.getSimpleName() + " cannot hold " + Answers.brief(text));
    }

    private static Object scalar(Class<?> wanted, Object printed) {
        if (printed instanceof Number number) return number(wanted, number);
        if (printed instanceof Boolean) return wanted == boolean.class ? printed : null;
        if (printed instanceof Character) return wanted == char.class ? printed : null;
        if (!(printed instanceof String text)) return null;
        if (wanted == char[].class) return text.toCharArray();
        return (wanted == char.class || wanted == Character.class) && text.length() == 1 ? text.charAt(0) : null;
    }

    private static Object number(Class<?> wanted, Number number) {
        if (wanted == double.class || wanted == Double.class) return number.doubleValue();
        if (wanted == float.class || wanted == Float.class) return number.floatValue();
        if (wanted == BigDecimal.class) return new BigDecimal(number.toString());
        long whole = number.longValue();
        if (whole != number.doubleValue()) return null;
        if ((wanted == int.class || wanted == Integer.class) && whole == (int) whole) return (int) whole;
        if (wanted == long.class || wanted == Long.class) return whole;
        if ((wanted == short.class || wanted == Short.class) && whole == (short) whole) return (short) whole;
        if ((wanted == byte.class || wanted == Byte.class) && whole == (byte) whole) return (byte) whole;
        return wanted == BigInteger.class ? BigInteger.valueOf(whole) : null;
    }

    private static Object container(Type type, Kind kind, Object printed) {
        Class<?> wanted = classOf(type);
        Type element = elementOf(type);
        if (printed instanceof Map<?, ?> fields) {
            Map<Object, Object> map = new LinkedHashMap<>();
            fields.forEach((key, value) -> map.put(key, build(element, kind, value)));
            return wanted.isInstance(map) ? map : null;
        }
        List<Object> items = items(printed);
        items.replaceAll(item -> build(element, kind, item));
        if (wanted.isArray()) {
            Object array = Array.newInstance(wanted.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) Array.set(array, i, items.get(i));
            return array;
        }
        if (wanted.isInstance(items)) return items;
        if (wanted == Iterator.class) return items.iterator();
        Collection<Object> other = Set.class.isAssignableFrom(wanted) ? new LinkedHashSet<>(items) : new LinkedList<>(items);
        return wanted.isInstance(other) ? other : null;
    }

    private static Object object(Class<?> wanted, Kind kind, Object printed) {
        switch (wanted.getSimpleName()) {
            case "NestedInteger":
                return nested(wanted, printed);
            case "MountainArray":
                List<Object> values = items(printed);
                return proxy(wanted, (name, args) -> name.equals("get") ? values.get((int) args[0]) : values.size());
            case "Employee":
                Object employee = Members.blank(wanted);
                Iterator<Object> parts = items(printed).iterator();
                for (String name : List.of("id", "importance", "subordinates")) {
                    Members.set(employee, name, build(Members.field(employee, name).getGenericType(), null, parts.next()));
                }
                return employee;
            default:
                Kind known = kind == null ? Nodes.kindOf(wanted) : kind;
                return known != null && printed instanceof List<?> list ? Nodes.build(known, wanted, list) : null;
        }
    }

    private static Object proxy(Class<?> type, BiFunction<String, Object[], Object> answer) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, args) ->
            switch (method.getName()) {
                case "equals" -> self == args[0];
                case "hashCode" -> System.identityHashCode(self);
                case "toString" -> type.getSimpleName();
                default -> answer.apply(method.getName(), args);
            });
    }

    /** A solution's own copy may be an interface, as LeetCode shows it. */
    private static Object nested(Class<?> type, Object printed) {
        Object value = printed instanceof List ? null : build(Integer.class, null, printed);
        List<Object> items = items(value == null ? printed : null);
        items.replaceAll(item -> build(type, null, item));
        if (type.isInterface()) {
            return proxy(type, (name, args) -> name.equals("isInteger") ? (Object) (value != null) : name.equals("getList") ? items : value);
        }
        Object nested = Members.blank(type);
        if (value != null) callOn(nested, "setInteger", value);
        for (Object item : items) callOn(nested, "add", item);
        return nested;
    }

    /** A copy that `Json` can write. */
    public static Object print(Kind kind, Object value) {
        return print(kind, value, 0);
    }

    private static Object print(Kind kind, Object value, int depth) {
        if (value == null) return kind == null ? null : new ArrayList<>();
        if (value instanceof Integer || value instanceof Long || value instanceof Boolean) return value;
        if (value instanceof CharSequence || value instanceof Character) return value.toString();
        if (value instanceof Number number) {
            if (!Double.isFinite(number.doubleValue())) throw new BadValue(number + " is not a number that JSON has");
            return Json.parse(number.toString());
        }
        if (depth > MOST_DEPTH) throw new BadValue("a list contains itself");
        Class<?> type = value.getClass();
        if (value instanceof Iterable || type.isArray()) {
            List<Object> items = items(value);
            Kind inner = kind == null && type.isArray() ? Nodes.kindOf(type.getComponentType()) : kind;
            items.replaceAll(item -> print(inner, item, depth + 1));
            return items;
        }
        if (value instanceof Map<?, ?> fields) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            fields.forEach((key, item) -> copy.put(String.valueOf(key), print(kind, item, depth + 1)));
            return copy;
        }
        return printObject(kind, value, depth + 1);
    }

    private static Object printObject(Kind kind, Object value, int depth) {
        Class<?> type = value.getClass();
        String name = (Proxy.isProxyClass(type) ? type.getInterfaces()[0] : type).getSimpleName();
        switch (name) {
            case "NestedInteger":
                return print(null, callOn(value, (boolean) callOn(value, "isInteger") ? "getInteger" : "getList"), depth);
            case "MountainArray":
                List<Object> values = new ArrayList<>();
                for (int i = 0, length = (int) callOn(value, "length"); i < length; i++) values.add(callOn(value, "get", i));
                return values;
            case "Employee":
                Object[] parts = {Members.get(value, "id"), Members.get(value, "importance"), Members.get(value, "subordinates")};
                return print(null, parts, depth);
            default:
                Kind known = kind == null ? Nodes.kindOf(type) : kind;
                if (known == null) throw new BadValue("a value of type " + name + " cannot be printed");
                return Nodes.print(known, value);
        }
    }
}
