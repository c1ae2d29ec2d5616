package tddpair;

import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import leetcode.Answers;
import leetcode.BadValue;
import org.junit.platform.commons.JUnitException;
import org.opentest4j.AssertionFailedError;

/** Turns what a test threw into a `Failure` of enforcer/runners/result.ts. */
record Failures(Classes classes, String folder, String testFile) {
    private static final int MESSAGE_LIMIT = 1500;
    private static final List<String> NODES = List.of("ListNode", "TreeNode", "Node");
    private static final String BY_IDENTITY =
        "Two nodes are equal only if they are one object. assertAnswer(expected, actual) compares their values.";

    static Map<String, Object> broken(String message) {
        return Channel.object("kind", "broken", "message", message);
    }

    Map<String, Object> of(Throwable thrown, boolean isInBody) {
        Throwable error = Classes.unwrapped(thrown);
        StackTraceElement origin = classes.originOf(error);
        String file = origin == null ? testFile : folder + origin.getFileName();
        boolean isInTest = file.equals(testFile);
        String message = messageOf(error), kind = "thrown";
        if (error instanceof TimeoutException) kind = "timeout";
        else if (compares(error, Class::isArray)) {
            kind = "broken";
            message = "assertEquals compares arrays by identity. Use assertArrayEquals.";
        } else if (isInTest && putsNullInList(error, origin)) {
            kind = "broken";
            message = "List.of takes no null. Use Arrays.asList.";
        } else if (isInTest && (!isInBody || error instanceof JUnitException)) kind = "broken";
        else if (isInTest && (error instanceof AssertionError || error instanceof BadValue)) kind = "assertion";
        if (compares(error, type -> NODES.contains(type.getName()))) message += "\n" + BY_IDENTITY;
        if (!isInBody && !(error instanceof JUnitException)) message = "A hook around the test failed. " + message;
        Object at = origin == null ? null : Channel.object("file", file, "line", origin.getLineNumber());
        return Channel.object("kind", kind, "message", message, "at", at);
    }

    /** Whether both sides of a failed comparison have one type, which is of this kind. */
    private static boolean compares(Throwable error, Predicate<Class<?>> isOfKind) {
        return error instanceof AssertionFailedError failed && failed.isExpectedDefined() && failed.isActualDefined()
            && failed.getExpected().getType() != null && isOfKind.test(failed.getExpected().getType())
            && failed.getExpected().getType() == failed.getActual().getType();
    }

    private static boolean putsNullInList(Throwable error, StackTraceElement origin) {
        List<StackTraceElement> frames = List.of(error.getStackTrace());
        int caller = origin == null ? 0 : frames.indexOf(origin);
        if (!(error instanceof NullPointerException) || caller < 1) return false;
        StackTraceElement called = frames.get(caller - 1);
        return called.getClassName().equals("java.util.List") && called.getMethodName().equals("of");
    }

    private static String messageOf(Throwable error) {
        String message = Classes.describe(error);
        if (message.length() <= MESSAGE_LIMIT) return message;
        if (!(error instanceof AssertionFailedError failed && failed.isExpectedDefined() && failed.isActualDefined())) {
            return message.substring(0, MESSAGE_LIMIT) + "...";
        }
        return "AssertionFailedError: expected: <" + Answers.brief(failed.getExpected().getStringRepresentation())
            + "> but was: <" + Answers.brief(failed.getActual().getStringRepresentation()) + ">";
    }
}
