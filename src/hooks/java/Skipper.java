package suspectra;

import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;

/** Leaves out what {@link Selection} cannot: single cases of a parameterized, repeated or dynamic test. */
public final class Skipper implements ExecutionCondition, InvocationInterceptor {
    public Skipper() {}

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        boolean runs = !context.getTestMethod().isPresent() || Listener.allows(context.getUniqueId());
        return runs ? ConditionEvaluationResult.enabled("Planned") : ConditionEvaluationResult.disabled("Not planned");
    }

    @Override
    public void interceptDynamicTest(Invocation<Void> test, DynamicTestInvocationContext details, ExtensionContext context)
            throws Throwable {
        if (Listener.allows(context.getUniqueId())) {
            test.proceed();
        } else {
            test.skip();
        }
    }
}
