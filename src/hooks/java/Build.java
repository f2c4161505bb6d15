package suspectra;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Compiles the listener, once for each JDK, JUnit and JaCoCo. Only the tests' own JVM knows where its JUnit is. */
final class Build {
    static final String LAUNCHER = "org/junit/platform/launcher/Launcher.class";
    /** The agent's jar holds JaCoCo's core and ASM under this name, with an ending that differs by release. */
    private static final String JACOCO_PACKAGE = "org.jacoco.agent.rt.internal";
    private static final String[] IN_EACH_JUNIT_JAR = {
        LAUNCHER,
        "org/junit/platform/engine/TestEngine.class",
        "org/junit/platform/commons/JUnitException.class",
        "org/junit/jupiter/api/Test.class",
    };

    private final Path hooks;
    private final Path folder;
    private final String classPath;
    private final String jacocoPackage;
    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();

    private Build(Path hooks, Path jacoco, Set<String> jars) throws IOException {
        this.hooks = hooks;
        folder = Files.createTempDirectory(hooks, "build");
        classPath = String.join(File.pathSeparator, jars) + File.pathSeparator + folder;
        try (JarFile jar = new JarFile(jacoco.toFile())) {
            jacocoPackage = jar.getManifest().getMainAttributes().getValue("Premain-Class").replace(".PreMain", "");
        }
    }

    /** Returns its jar. */
    static Path listener(Path hooks, Path jacoco) throws IOException {
        Set<String> jars = new LinkedHashSet<>(Arrays.asList(hooks.resolve("agent.jar").toString(), jacoco.toString()));
        for (String resource : IN_EACH_JUNIT_JAR) {
            URL url = ClassLoader.getSystemResource(resource);
            if (url != null) {
                String place = url.toString().replaceFirst("^jar:", "").replace("!/" + resource, "").replace(resource, "");
                jars.add(Paths.get(URI.create(place)).toString());
            }
        }
        StringBuilder versions = new StringBuilder(System.getProperty("java.version"));
        jars.forEach(jar -> versions.append(jar).append(new File(jar).length()));
        Path jar = hooks.resolve("listener-" + UUID.nameUUIDFromBytes(versions.toString().getBytes(UTF_8)) + ".jar");
        if (!Files.exists(jar)) {
            new Build(hooks, jacoco, jars).make(jar);
        }
        return jar;
    }

    private void make(Path jar) throws IOException {
        if (!compile("Probes", "Sources", "Tracer", "Names", "Selection", "Listener")) {
            Agent.journal.refuse("The listener does not compile with this JUnit and JaCoCo.", errors.toString());
        }
        Path draft = folder.resolve("draft");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(draft))) {
            addService(zip, "org.junit.platform.launcher.TestExecutionListener", "Listener");
            addService(zip, "org.junit.platform.launcher.PostDiscoveryFilter", "Selection");
            // It needs Jupiter 5.8, and the rest works without it.
            if (compile("Skipper")) {
                addService(zip, "org.junit.jupiter.api.extension.Extension", "Skipper");
            }
            for (File compiled : folder.resolve("suspectra").toFile().listFiles()) {
                zip.putNextEntry(new ZipEntry("suspectra/" + compiled.getName()));
                Files.copy(compiled.toPath(), zip);
            }
        }
        // Another JVM may be doing the same.
        Files.move(draft, jar, StandardCopyOption.ATOMIC_MOVE);
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
        }
    }

    private boolean compile(String... classes) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            Agent.journal.refuse("The Java that runs the tests has no compiler.", "Run them with a JDK.");
        }
        List<String> arguments = new ArrayList<>(Arrays.asList("-proc:none", "-nowarn", "-cp", classPath, "-d", folder.toString()));
        for (String name : classes) {
            String source = new String(Files.readAllBytes(hooks.resolve(name + ".java")), UTF_8);
            Path copy = folder.resolve(name + ".java");
            arguments.add(Files.write(copy, source.replace(JACOCO_PACKAGE, jacocoPackage).getBytes(UTF_8)).toString());
        }
        return compiler.run(null, errors, errors, arguments.toArray(new String[0])) == 0;
    }

    private static void addService(ZipOutputStream zip, String service, String provider) throws IOException {
        zip.putNextEntry(new ZipEntry("META-INF/services/" + service));
        zip.write(("suspectra." + provider).getBytes(UTF_8));
    }
}
