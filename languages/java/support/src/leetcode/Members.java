package leetcode;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reaches into classes by name, since a solution may bring its own ListNode or Node. */
public final class Members {
    private static final ClassValue<Map<String, Field>> FIELDS = new ClassValue<>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> type) {
            Map<String, Field> fields = new HashMap<>();
            for (; isOwn(type); type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    if (Modifier.isStatic(field.getModifiers())) continue;
                    field.setAccessible(true);
                    fields.putIfAbsent(field.getName(), field);
                }
            }
            for (String other : List.of("value", "data", "key")) fields.putIfAbsent("val", fields.get(other));
            return fields;
        }
    };

    private static final ClassValue<Constructor<?>> SHORTEST = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
            return Arrays.stream(type.getDeclaredConstructors())
                .min(Comparator.comparingInt(Constructor::getParameterCount))
                .orElseThrow(() -> new BadValue(type.getSimpleName() + " has no constructor"));
        }
    };

    private static final ClassValue<List<Method>> METHODS = new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
            List<Method> methods = new ArrayList<>();
            for (Class<?> owner = type; isOwn(owner); owner = owner.getSuperclass()) {
                methods.addAll(List.of(owner.getDeclaredMethods()));
            }
            methods.addAll(List.of(type.getMethods()));
            methods.removeIf(Method::isSynthetic);
            methods.sort(Comparator.comparingInt(Members::privacy));
            return methods;
        }
    };

    private Members() {}

    private static boolean isOwn(Class<?> type) {
        return type != null && !type.getModule().isNamed();
    }

    static boolean has(Class<?> type, String name) {
        return FIELDS.get(type).get(name) != null;
    }

    static Field field(Object owner, String name) {
        Field field = FIELDS.get(owner.getClass()).get(name);
        if (field == null) throw new BadValue(owner.getClass().getSimpleName() + " has no field " + name);
        return field;
    }

    public static Object get(Object owner, String name) {
        try {
            return field(owner, name).get(owner);
        } catch (IllegalAccessException error) {
            throw new IllegalStateException(error);
        }
    }

    static void set(Object owner, String name, Object value) {
        try {
            field(owner, name).set(owner, value);
        } catch (IllegalAccessException error) {
            throw new IllegalStateException(error);
        }
    }

    /** An object from the shortest constructor, with zeros for its arguments. */
    public static Object blank(Class<?> type) {
        Constructor<?> constructor = SHORTEST.get(type);
        Class<?>[] types = constructor.getParameterTypes();
        Object[] zeros = new Object[types.length - hiddenParameters(constructor)];
        for (int i = 0; i < zeros.length; i++) {
            zeros[i] = Array.get(Array.newInstance(types[types.length - zeros.length + i], 1), 0);
        }
        return call(constructor, null, zeros);
    }

    /** The constructor of an inner class takes the outer object first. */
    public static int hiddenParameters(Executable code) {
        Class<?> owner = code.getDeclaringClass();
        return code instanceof Constructor && owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers()) ? 1 : 0;
    }

    /** Its own methods and those that it inherits, the more public first. */
    public static List<Method> methods(Class<?> type) {
        return METHODS.get(type);
    }

    public static int privacy(Executable code) {
        return Modifier.isPublic(code.getModifiers()) ? 0 : Modifier.isPrivate(code.getModifiers()) ? 2 : 1;
    }

    public static Method method(Class<?> type, String name, int parameters) {
        for (Method method : methods(type)) {
            if (method.getName().equals(name) && method.getParameterCount() == parameters) return method;
        }
        throw new BadValue(type.getSimpleName() + " has no method " + name + " with " + parameters + " parameters");
    }

    public static Object callOn(Object target, String name, Object... args) {
        return call(method(target.getClass(), name, args.length), target, args);
    }

    /** Throws what the code itself throws. */
    public static Object call(Executable code, Object target, Object... args) {
        try {
            code.setAccessible(true);
            if (code instanceof Method method) return method.invoke(target, args);
            if (hiddenParameters(code) == 0) return ((Constructor<?>) code).newInstance(args);
            List<Object> all = new ArrayList<>(Arrays.asList(args));
            all.add(0, blank(code.getDeclaringClass().getDeclaringClass()));
            return ((Constructor<?>) code).newInstance(all.toArray());
        } catch (InvocationTargetException error) {
            throw Members.<RuntimeException>unchecked(error.getCause());
        } catch (ReflectiveOperationException error) {
            throw new BadValue(code.getName() + " cannot be called");
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> T unchecked(Throwable error) throws T {
        throw (T) error;
    }
}
