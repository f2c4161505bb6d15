package suspectra;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jacoco.agent.rt.internal.asm.ClassReader;
import org.jacoco.agent.rt.internal.asm.ClassVisitor;
import org.jacoco.agent.rt.internal.core.internal.instr.InstrSupport;

/** Finds the project's source file for a class, which records only the file's name. */
final class Sources {
    private static final Pattern PACKAGE = Pattern.compile("^[ \\t\\uFEFF]*package\\s+([\\p{L}\\w.$]+)", Pattern.MULTILINE);

    private final Map<String, List<String>> byName = new HashMap<>();
    private final Map<String, String> packages = new HashMap<>();

    Sources() throws IOException {
        for (Object path : (List<?>) Json.parse(read(Paths.get(System.getenv("SUSPECTRA_SOURCES"))))) {
            String name = ((String) path).substring(((String) path).lastIndexOf('/') + 1);
            byName.computeIfAbsent(name, key -> new ArrayList<>()).add((String) path);
        }
    }

    /** Returns its path from the root, or null. {@code origin} is the folder or jar that holds the class. */
    synchronized String find(String className, byte[] bytes, Path origin) throws IOException {
        String wanted = className.substring(0, Math.max(className.lastIndexOf('/'), 0)).replace('/', '.');
        String found = null;
        for (String path : byName.getOrDefault(fileName(bytes), Collections.emptyList())) {
            // Two modules may have a class of the same name.
            if (packageOf(path).equals(wanted) && (found == null || shared(path, origin) > shared(found, origin))) {
                found = path;
            }
        }
        return found;
    }

    private static String fileName(byte[] bytes) {
        String[] name = {null};
        InstrSupport.classReaderFor(bytes).accept(new ClassVisitor(InstrSupport.ASM_API_VERSION) {
            @Override
            public void visitSource(String source, String debug) {
                name[0] = source;
            }
        }, ClassReader.SKIP_CODE);
        return name[0];
    }

    private String packageOf(String path) throws IOException {
        if (!packages.containsKey(path)) {
            Matcher declared = PACKAGE.matcher(read(Agent.plan.root.resolve(path)));
            packages.put(path, declared.find() ? declared.group(1) : "");
        }
        return packages.get(path);
    }

    /** How many folders a source file has in common with its class. */
    private static int shared(String path, Path origin) {
        Path folder = Agent.plan.root.resolve(path);
        while (folder != null && !origin.startsWith(folder)) {
            folder = folder.getParent();
        }
        return folder == null ? 0 : folder.getNameCount();
    }

    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    }
}
