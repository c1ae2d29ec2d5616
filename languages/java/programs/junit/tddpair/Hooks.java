package tddpair;

import java.lang.reflect.Method;
import java.util.Comparator;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.MethodOrdererContext;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Where JUnit asks the current `Report`: the order of tests, whether to go on, and around each test's body. */
public final class Hooks implements InvocationInterceptor, ExecutionCondition, MethodOrderer {
    static Report report;

    @Override
    public void orderMethods(MethodOrdererContext context) {
        context.getMethodDescriptors().sort(Comparator.comparingInt(one ->
            report.placeOf(Report.nameOf(context.getTestClass().getName(), one.getMethod().getName()))));
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return report.isKilled() ? ConditionEvaluationResult.disabled("killed") : ConditionEvaluationResult.enabled(null);
    }

    @Override
    public void interceptTestMethod(Invocation<Void> body, ReflectiveInvocationContext<Method> call, ExtensionContext context) throws Throwable {
        run(body);
    }

    @Override
    public void interceptTestTemplateMethod(Invocation<Void> body, ReflectiveInvocationContext<Method> call, ExtensionContext context) throws Throwable {
        run(body);
    }

    @Override
    public void interceptDynamicTest(Invocation<Void> body, DynamicTestInvocationContext call, ExtensionContext context) throws Throwable {
        run(body);
    }

    private static void run(Invocation<Void> body) throws Throwable {
        report.enter("body");
        try {
            body.proceed();
        } catch (OutOfMemoryError error) {
            // JUnit would end the whole run.
            Error recoverable = new Error("Ran out of memory. Look for a loop or a recursion that keeps adding to a collection.");
            recoverable.setStackTrace(error.getStackTrace());
            throw recoverable;
        }
        report.enter("hook");
    }
}
