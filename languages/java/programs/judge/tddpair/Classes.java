package tddpair;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** Loads what `Compiler` made. LeetCode's classes are loaded here too, so that a solution's own copies replace them. */
final class Classes extends ClassLoader {
    private final Map<String, String> compiled;

    Classes(Map<String, String> compiled) {
        super("own", Classes.class.getClassLoader());
        this.compiled = compiled;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) return loaded;
        if (name.contains(".") && !compiled.containsKey(name)) return super.loadClass(name, resolves);
        byte[] bytes = compiled.containsKey(name) ? Base64.getDecoder().decode(compiled.get(name)) : supplied(name);
        return defineClass(name, bytes, 0, bytes.length);
    }

    private byte[] supplied(String name) throws ClassNotFoundException {
        try (InputStream stream = Classes.class.getModule().getResourceAsStream(name + ".class")) {
            if (stream == null) throw new ClassNotFoundException(name);
            return stream.readAllBytes();
        } catch (IOException error) {
            throw new ClassNotFoundException(name, error);
        }
    }

    /** Those that the source names, not yet initialized. */
    List<Class<?>> named() throws ClassNotFoundException {
        List<Class<?>> types = new ArrayList<>();
        for (String name : compiled.keySet()) types.add(loadClass(name));
        types.removeIf(type -> type.getCanonicalName() == null || type.isSynthetic());
        return types;
    }

    /** The innermost call in the compiled code, or null. */
    StackTraceElement originOf(Throwable error) {
        for (StackTraceElement frame : error.getStackTrace()) if (compiled.containsKey(frame.getClassName())) return frame;
        return null;
    }

    /** What a static initializer threw, in place of the error that wraps it. */
    static Throwable unwrapped(Throwable error) {
        return error instanceof ExceptionInInitializerError && error.getCause() != null ? error.getCause() : error;
    }

    static String describe(Throwable error) {
        return error.getClass().getSimpleName() + (error.getMessage() == null ? "" : ": " + error.getMessage());
    }
}
