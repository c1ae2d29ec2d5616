package tddpair;

import java.util.Map;
import java.util.concurrent.TimeoutException;
import leetcode.Answers;
import leetcode.BadValue;
import org.junit.platform.commons.JUnitException;
import org.opentest4j.AssertionFailedError;

/** Turns what a test threw into a `Failure` of enforcer/runners/result.ts. */
record Failures(Classes classes, String folder, String testFile) {
    private static final int MESSAGE_LIMIT = 1500;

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
        else if (comparesArrays(error)) {
            kind = "broken";
            message = "assertEquals compares arrays by identity. Use assertArrayEquals.";
        } else if (isInTest && (!isInBody || error instanceof JUnitException)) kind = "broken";
        else if (isInTest && (error instanceof AssertionError || error instanceof BadValue)) kind = "assertion";
        if (!isInBody && !(error instanceof JUnitException)) message = "A hook around the test failed. " + message;
        Object at = origin == null ? null : Channel.object("file", file, "line", origin.getLineNumber());
        return Channel.object("kind", kind, "message", message, "at", at);
    }

    private static boolean comparesArrays(Throwable error) {
        return error instanceof AssertionFailedError failed && failed.isExpectedDefined() && failed.isActualDefined()
            && failed.getExpected().getType() != null && failed.getExpected().getType().isArray()
            && failed.getExpected().getType() == failed.getActual().getType();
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
