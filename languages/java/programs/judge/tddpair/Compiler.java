package tddpair;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** A warm javac. It answers {sources} with {classes, errors}, writes no file and runs none of the code. */
public final class Compiler {
    private static final List<String> OPTIONS =
        List.of("-proc:none", "-implicit:none", "-g", "-nowarn", "-Xlint:none", "-XDstringConcat=inline");
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final JavaFileManager FILES = JAVAC.getStandardFileManager(null, Locale.ROOT, null);

    private static final class Source extends SimpleJavaFileObject {
        final String path, text;

        Source(String path, String text) {
            super(URI.create("source:/" + path.replaceAll(".*/", "").replaceAll("[^\\w.]", "_")), Kind.SOURCE);
            this.path = path;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoresErrors) {
            return text;
        }

        /** A public class may have any name. */
        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return !name.endsWith("-info");
        }
    }

    public static void main(String[] args) throws IOException {
        for (Map<String, Object> request; (request = Channel.receive()) != null; ) compile(Channel.cast(request.get("sources")));
    }

    private static void compile(Map<String, String> texts) {
        List<Source> sources = new ArrayList<>();
        texts.forEach((path, text) -> sources.add(new Source(path, text)));
        Map<String, String> classes = new LinkedHashMap<>();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        StringWriter log = new StringWriter();
        boolean isDone = JAVAC.getTask(log, writingTo(classes), diagnostics, OPTIONS, null, sources).call();
        List<Object> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> one : diagnostics.getDiagnostics()) {
            if (one.getKind() != Diagnostic.Kind.ERROR) continue;
            Source source = one.getSource() instanceof Source own ? own : sources.get(0);
            int start = (int) one.getStartPosition(), end = (int) one.getEndPosition();
            String span = start >= 0 && start < end && end <= source.text.length() ? source.text.substring(start, end) : "";
            errors.add(Channel.object(
                "file", source.path, "line", Math.max(1, one.getLineNumber()), "code", one.getCode(),
                "message", one.getMessage(Locale.ROOT), "span", span
            ));
        }
        if (!isDone && errors.isEmpty()) throw new IllegalStateException(log.toString());
        Channel.send("classes", classes, "errors", errors);
    }

    private static JavaFileManager writingTo(Map<String, String> classes) {
        return new ForwardingJavaFileManager<>(FILES) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject source) {
                return new SimpleJavaFileObject(URI.create("class:/output"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return new ByteArrayOutputStream() {
                            @Override
                            public void close() {
                                classes.put(name, Base64.getEncoder().encodeToString(toByteArray()));
                            }
                        };
                    }
                };
            }
        };
    }
}
