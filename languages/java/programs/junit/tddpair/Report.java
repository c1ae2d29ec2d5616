package tddpair;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/** Sends the progress of one version of the solution. A test method has one result, however many rows it has. */
final class Report implements TestExecutionListener {
    private final List<String> written;
    private final String prefix;
    private final boolean isMutant;
    private final int prints;
    private final Failures failures;
    private final Set<String> reported = new HashSet<>();
    private boolean hasFailed;

    private TestIdentifier method;
    private String name, stage;
    private Map<String, Object> failure;
    private boolean wasAborted;

    Report(List<String> written, String prefix, boolean isMutant, int prints, Failures failures) {
        this.written = written;
        this.prefix = prefix;
        this.isMutant = isMutant;
        this.prints = prints;
        this.failures = failures;
    }

    static String nameOf(String className, String methodName) {
        return className.replace("$", " > ") + " > " + methodName;
    }

    private static String nameOf(TestIdentifier test) {
        Object source = test.getSource().orElse(null);
        if (source instanceof MethodSource one) return nameOf(one.getClassName(), one.getMethodName());
        return source instanceof ClassSource one ? nameOf(one.getClassName(), "") : "";
    }

    int placeOf(String name) {
        return written.indexOf(name);
    }

    boolean isKilled() {
        return isMutant && hasFailed;
    }

    void announce() {
        List<Object> tests = new ArrayList<>();
        for (String name : written) tests.add(Channel.object("id", prefix + name, "name", prefix + name, "status", "unfinished"));
        Channel.send("type", "tests", "tests", tests);
    }

    void enter(String stage) {
        this.stage = stage;
        Channel.send("type", "running", "id", prefix + name, "stage", stage);
    }

    private void send(String name, String status, Object failure, Object inputs) {
        reported.add(name);
        hasFailed |= failure != null;
        Object meta = inputs == null ? null : Channel.object("inputs", inputs);
        Object test = Channel.object("id", prefix + name, "name", prefix + name, "status", status, "failure", failure, "meta", meta);
        Channel.send("type", "tests", "tests", List.of(test));
    }

    /** Gives a result to each test without one that has this name, or is in a class whose name ends with " > ". */
    void settle(String scope, Map<String, Object> failure) {
        for (String name : written) {
            boolean isInside = name.equals(scope) || ((scope.isEmpty() || scope.endsWith(" > ")) && name.startsWith(scope));
            if (isInside && !reported.contains(name)) send(name, failure == null ? "skipped" : "failed", failure, null);
        }
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        if (method == null) settle(nameOf(test), null);
        else wasAborted = true;
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        if (method == null && test.getSource().orElse(null) instanceof MethodSource) {
            method = test;
            name = nameOf(test);
            failure = null;
            wasAborted = false;
            Probes.beginTest(isMutant);
            Prints.allow(prints);
        }
        if (method != null) enter("hook");
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        boolean isAborted = result.getStatus() == TestExecutionResult.Status.ABORTED;
        Throwable error = isAborted ? null : result.getThrowable().orElse(null);
        if (method == null) {
            finishClass(nameOf(test), isAborted, error);
            return;
        }
        wasAborted |= isAborted;
        if (error != null && failure == null) failure = failures.of(error, stage.equals("body"));
        if (!test.equals(method)) return;
        if (failure == null && !wasAborted && !Probes.hasAsserted) failure = Failures.broken("The test never asserts anything.");
        // Overloads share a name, and one that passes must not hide one that fails.
        if (failure != null || !reported.contains(name)) {
            send(name, failure != null ? "failed" : wasAborted ? "skipped" : "passed", failure, Observer.takeInputs());
        }
        method = null;
        Prints.allow(prints);
    }

    private void finishClass(String scope, boolean isAborted, Throwable error) {
        if (isAborted) settle(scope, null);
        if (error == null) return;
        int before = reported.size();
        Map<String, Object> cause = failures.of(error, false);
        settle(scope, cause);
        if (reported.size() > before) return;
        Object suiteError = Channel.object("file", failures.testFile(), "kind", "other", "message", cause.get("message"), "at", cause.get("at"));
        Channel.send("type", "errors", "errors", List.of(suiteError));
    }
}
