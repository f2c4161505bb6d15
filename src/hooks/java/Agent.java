package suspectra;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.jar.JarFile;

/** Starts in every JVM of the run. In one that is going to run tests, it adds JaCoCo and the listener. */
public final class Agent {
    static Plan plan;
    static Journal journal;

    private Agent() {}

    public static void premain(String options, Instrumentation jvm) throws IOException, ReflectiveOperationException {
        boolean hasJunit = ClassLoader.getSystemResource(Build.LAUNCHER) != null;
        boolean isSurefire = ClassLoader.getSystemResource("org/apache/maven/surefire/booter/ForkedBooter.class") != null;
        if (!hasJunit && !isSurefire) {
            return;
        }
        plan = new Plan();
        journal = new Journal(plan);
        if (!hasJunit) {
            journal.refuse(
                "The tests in " + new File("").getAbsolutePath() + " do not run on the JUnit Platform.",
                "For JUnit 4, add org.junit.vintage:junit-vintage-engine as a test dependency. "
                    + "Surefire must be 2.22 or later, with useSystemClassLoader left on.");
        }
        // There is one set of counters for all threads.
        System.setProperty("junit.jupiter.execution.parallel.enabled", "false");
        Path hooks = Paths.get(System.getenv("SUSPECTRA_HOOKS"));
        Path jacoco = Paths.get(System.getenv("SUSPECTRA_JACOCO"));
        jvm.appendToSystemClassLoaderSearch(new JarFile(jacoco.toFile()));
        jvm.appendToSystemClassLoaderSearch(new JarFile(Build.listener(hooks, jacoco).toFile()));
        Class.forName("suspectra.Tracer").getDeclaredMethod("start", Instrumentation.class).invoke(null, jvm);
    }
}
