package suspectra;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.IllegalClassFormatException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.ProtectionDomain;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jacoco.agent.rt.internal.PreMain;
import org.jacoco.agent.rt.internal.core.data.ExecutionData;
import org.jacoco.agent.rt.internal.core.runtime.RuntimeData;

/** Has JaCoCo's agent measure the project's own classes, and reads its probes as lines. */
final class Tracer implements ClassFileTransformer {
    static Tracer instance;

    private final Sources sources = new Sources();
    private final Map<String, Measured> classes = new ConcurrentHashMap<>();
    private ClassFileTransformer jacoco;
    private RuntimeData counters;

    /** Line numbers by file. */
    static final class Lines {
        private final Map<String, BitSet> files = new HashMap<>();

        BitSet of(String path) {
            return files.computeIfAbsent(path, key -> new BitSet());
        }

        Lines add(Lines more) {
            more.files.forEach((path, lines) -> of(path).or(lines));
            return this;
        }

        Map<String, List<Integer>> listed() {
            files.values().removeIf(BitSet::isEmpty);
            return files.entrySet().stream().collect(Collectors.toMap(Map.Entry::getKey, file -> list(file.getValue())));
        }
    }

    private static final class Measured {
        final String path;
        final Probes probes;

        Measured(String path, byte[] original) {
            this.path = path;
            probes = new Probes(original);
        }
    }

    private Tracer() throws IOException {}

    static void start(Instrumentation jvm) throws Exception {
        Tracer tracer = new Tracer();
        // JaCoCo's own filter goes by names alone, so its transformer is called from ours.
        InvocationHandler keepTransformer = (proxy, method, arguments) -> {
            if (!method.getName().equals("addTransformer")) {
                return method.invoke(jvm, arguments);
            }
            tracer.jacoco = (ClassFileTransformer) arguments[0];
            return null;
        };
        Class<?>[] types = {Instrumentation.class};
        PreMain.premain("output=none,sessionid=suspectra", (Instrumentation) Proxy.newProxyInstance(null, types, keepTransformer));
        tracer.counters = org.jacoco.agent.rt.internal.Agent.getInstance().getData();
        instance = tracer;
        jvm.addTransformer(tracer);
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        Path origin = name == null || old != null ? null : origin(domain);
        if (origin == null || name.startsWith("suspectra/") || name.startsWith("org/jacoco/agent/rt/")) {
            return null;
        }
        String path = null;
        try {
            path = sources.find(name, bytes, origin);
            if (path == null) {
                return null;
            }
            Measured measured = new Measured(path, bytes);
            classes.put(name, measured);
            Agent.journal.write("file", "path", path, "lines", list(measured.probes.lines));
            return jacoco.transform(loader, name, old, domain, bytes);
        } catch (IOException | IllegalClassFormatException | RuntimeException error) {
            if (path != null || String.valueOf(error.getMessage()).startsWith("Unsupported class file")) {
                Agent.journal.refuse(
                    "JaCoCo cannot measure " + name + ": " + (error.getCause() == null ? error : error.getCause()),
                    "Turn off any other JaCoCo agent. If the JDK is newer than JaCoCo, set JACOCO_AGENT to a newer jacocoagent.jar.");
            }
            return null;
        }
    }

    /** The folder that holds a class, or its jar if that is in the project. Null for a library's class. */
    private static Path origin(ProtectionDomain domain) {
        URL place = domain == null || domain.getCodeSource() == null ? null : domain.getCodeSource().getLocation();
        if (place == null || !place.getProtocol().equals("file")) {
            return null;
        }
        try {
            Path origin = Paths.get(place.toURI());
            return place.getPath().endsWith("/") || origin.startsWith(Agent.plan.root) ? origin : null;
        } catch (URISyntaxException | IllegalArgumentException error) {
            return Paths.get(place.getPath());
        }
    }

    /** The lines that ran since the last call. Those of static initializers count for no test. */
    Lines take() {
        Lines ran = new Lines();
        Lines loaded = new Lines();
        counters.collect(data -> read(data, ran, loaded), session -> {}, true);
        if (!loaded.listed().isEmpty()) {
            Agent.journal.write("loaded", "covered", loaded.listed());
        }
        return ran;
    }

    private void read(ExecutionData data, Lines ran, Lines loaded) {
        boolean[] hits = data.getProbes();
        Measured measured = classes.get(data.getName());
        BitSet lines = measured == null || !data.hasHits() ? null : ran.of(measured.path);
        for (int probe = 0; lines != null && probe < hits.length; probe++) {
            if (hits[probe]) {
                measured.probes.addLinesOf(probe, measured.probes.loading.get(probe) ? loaded.of(measured.path) : lines);
            }
        }
    }

    /** Adds the lines that were still running, which no probe has seen yet. */
    void addStack(StackTraceElement[] stack, Lines ran) {
        for (StackTraceElement frame : stack) {
            Measured measured = classes.get(frame.getClassName().replace('.', '/'));
            if (measured != null) {
                measured.probes.addLinesUpTo(frame.getLineNumber(), ran.of(measured.path));
            }
        }
    }

    private static List<Integer> list(BitSet lines) {
        return lines.stream().boxed().collect(Collectors.toList());
    }
}
