package suspectra;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Writes each test's outcome and lines to the journal. */
public final class Listener implements TestExecutionListener {
    private static final Pattern RUNNER_FRAMES = Pattern.compile(
        "(?m)^\\s+at (\\S+/)?(org\\.junit\\.(platform|jupiter\\.engine)|org\\.apache\\.maven|java\\.util\\.stream)\\..*\\R");
    private static final int MOST_CAUSES = 20;
    /** The listener of the launcher that is running the suite. A test may start a launcher of its own. */
    private static volatile Listener inCharge;
    private static volatile boolean isInTest;
    private static boolean isWatched;

    /** The containers that have started and not finished, innermost first, after the running test if there is one. */
    private final Deque<Node> open = new ArrayDeque<>();
    private final Set<String> ended = new HashSet<>();
    private TestPlan suite;
    private Thread runner;
    private long deadline;

    private static final class Node {
        final TestIdentifier id;
        final long started = System.nanoTime();
        /** For a container, those of its set-up. */
        final Tracer.Lines lines = new Tracer.Lines();
        boolean isSetUp;

        Node(TestIdentifier id) {
            this.id = id;
        }
    }

    public Listener() {}

    static boolean allows(String uniqueId) {
        String name = Names.of(uniqueId);
        Listener outer = inCharge;
        return Agent.plan.wants(name) || (isInTest && outer != null && !outer.isRunning(uniqueId));
    }

    private synchronized boolean isRunning(String uniqueId) {
        return !open.isEmpty() && open.peek().id.getUniqueId().equals(uniqueId);
    }

    @Override
    public synchronized void testPlanExecutionStarted(TestPlan plan) {
        if (inCharge != null) {
            return;
        }
        inCharge = this;
        suite = plan;
        List<String> planned = new ArrayList<>();
        for (TestIdentifier root : plan.getRoots()) {
            for (TestIdentifier leaf : leaves(root)) {
                boolean isWanted = Agent.plan.wants(name(leaf));
                if (!isWanted || (!leaf.isTest() && Agent.plan.splits(name(leaf)))) {
                    // It also turns on other extensions on the class path, so only where Skipper is needed.
                    System.setProperty("junit.jupiter.extensions.autodetection.enabled", "true");
                }
                if (isWanted && leaf.isTest()) {
                    planned.add(name(leaf));
                }
            }
        }
        Agent.journal.write("planned", "tests", planned);
        Agent.journal.write("loaded", "covered", Tracer.instance.take().listed());
        startWatching();
    }

    @Override
    public synchronized void testPlanExecutionFinished(TestPlan plan) {
        if (inCharge == this) {
            inCharge = null;
        }
    }

    @Override
    public synchronized void dynamicTestRegistered(TestIdentifier id) {
        if (inCharge == this && id.isTest() && Agent.plan.wants(name(id))) {
            Agent.journal.write("planned", "tests", Collections.singleton(name(id)));
        }
    }

    @Override
    public synchronized void executionStarted(TestIdentifier id) {
        if (inCharge != this) {
            return;
        }
        Node parent = open.peek();
        if (parent != null && !parent.id.getUniqueId().equals(id.getParentId().orElse(null))) {
            Agent.journal.refuse(
                "The tests run side by side, so their lines cannot be told apart.",
                "Turn off junit.jupiter.execution.parallel.enabled where the command or the pom.xml sets it.");
        }
        // Jupiter makes a test's instance before it reports the start.
        Node node = new Node(id);
        boolean isShared = open.size() > 1 && !parent.isSetUp;
        (isShared ? parent : node).lines.add(Tracer.instance.take());
        if (parent != null) {
            parent.isSetUp = true;
        }
        open.push(node);
        runner = Thread.currentThread();
        if (id.isTest() && Agent.plan.wants(name(id))) {
            Agent.journal.write("start", "test", name(id));
        }
        startClock();
    }

    @Override
    public synchronized void executionSkipped(TestIdentifier id, String reason) {
        if (inCharge == this) {
            leaves(id).forEach(leaf -> end(leaf, "skipped", new Tracer.Lines(), null, null));
        }
    }

    @Override
    public synchronized void executionFinished(TestIdentifier id, TestExecutionResult result) {
        if (inCharge != this) {
            return;
        }
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            finish("failed", result.getThrowable().orElse(null), null);
        } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            finish("skipped", null, null);
        } else if (id.isTest()) {
            finish("passed", null, null);
        } else {
            Tracer.instance.take();
        }
        open.pop();
        startClock();
    }

    /** Ends the innermost node. A container passes its outcome on to the tests that it has not reached. */
    private void finish(String outcome, Throwable error, String cutShort) {
        Tracer.Lines lines = Tracer.instance.take();
        open.forEach(node -> lines.add(node.lines));
        Throwable cause = error;
        for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++, cause = cause.getCause()) {
            Tracer.instance.addStack(cause.getStackTrace(), lines);
        }
        TestIdentifier id = open.peek().id;
        List<TestIdentifier> left = leaves(id);
        left.removeIf(leaf -> ended.contains(leaf.getUniqueId()) || !Agent.plan.wants(name(leaf)));
        left.forEach(leaf -> end(leaf, outcome, lines, error, cutShort));
        if (left.isEmpty() && !id.isTest() && error != null) {
            Agent.journal.write("broken", "path", name(id).isEmpty() ? id.getDisplayName() : name(id), "message", trace(error));
        }
        if (error != null) {
            // Describing an error can run the project's code.
            Tracer.instance.take();
        }
    }

    private void end(TestIdentifier id, String outcome, Tracer.Lines lines, Throwable error, String cutShort) {
        ended.add(id.getUniqueId());
        String name = name(id);
        if (Agent.plan.wants(name)) {
            Agent.journal.write(
                "end",
                "test", name,
                "outcome", outcome,
                "cut_short", cutShort,
                "message", error == null || cutShort != null ? null : message(error),
                "trace", error == null ? null : trace(error),
                "runtime", isRunning(id.getUniqueId()) ? (Object) ((System.nanoTime() - open.peek().started) / 1e9) : null,
                "covered", lines.listed());
        }
    }

    private void startClock() {
        isInTest = !open.isEmpty() && open.peek().id.isTest();
        deadline = System.nanoTime() + (long) ((Agent.plan.timeout + (isInTest ? 0 : Agent.plan.setUpAllowance)) * 1e9);
    }

    private static synchronized void startWatching() {
        if (isWatched) {
            return;
        }
        isWatched = true;
        Thread watchdog = new Thread(Listener::watch, "suspectra-watchdog");
        watchdog.setDaemon(true);
        watchdog.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            Listener listener = inCharge;
            if (listener != null) {
                listener.cutShort("crash");
            }
        }));
    }

    private static void watch() {
        while (true) {
            LockSupport.parkNanos(100_000_000);
            Thread.interrupted();
            Listener listener = inCharge;
            if (listener != null) {
                listener.stopIfOverdue();
            }
        }
    }

    private synchronized void stopIfOverdue() {
        if (open.size() > 1 && System.nanoTime() - deadline > 0) {
            cutShort("timeout");
            Runtime.getRuntime().halt(1);
        }
    }

    private synchronized void cutShort(String why) {
        if (open.size() > 1) {
            Throwable place = new Throwable("Stopped here");
            place.setStackTrace(runner.getStackTrace());
            finish("failed", place, why);
            inCharge = null;
        }
    }

    /** Tests, and methods that have not made their tests yet. */
    private List<TestIdentifier> leaves(TestIdentifier id) {
        List<TestIdentifier> leaves = new ArrayList<>();
        suite.getChildren(id).forEach(child -> leaves.addAll(leaves(child)));
        if (leaves.isEmpty() && id.getParentId().isPresent()) {
            leaves.add(id);
        }
        return leaves;
    }

    private static String name(TestIdentifier id) {
        return Names.of(id.getUniqueId());
    }

    private static String message(Throwable error) {
        return error instanceof AssertionError && error.getMessage() != null ? error.getMessage() : error.toString();
    }

    private static String trace(Throwable error) {
        StringWriter text = new StringWriter();
        error.printStackTrace(new PrintWriter(text));
        return RUNNER_FRAMES.matcher(text.toString()).replaceAll("");
    }
}
