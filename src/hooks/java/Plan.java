package suspectra;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;

/** What {@code suspectra run} asks for. */
final class Plan {
    final Path root;
    final Path journal;
    final double timeout;
    final double setUpAllowance;
    private final List<?> parts;
    private final Set<Object> done;
    /** Null for all tests. */
    private final Set<Object> only;
    /** The methods and containers that made a test of {@code only}, or else of {@code done}. */
    private final Set<String> makers = new HashSet<>();

    Plan() throws IOException {
        byte[] bytes = Files.readAllBytes(Paths.get(System.getenv("SUSPECTRA_PLAN")));
        Map<?, ?> plan = (Map<?, ?>) Json.parse(new String(bytes, StandardCharsets.UTF_8));
        root = Paths.get((String) plan.get("root"));
        journal = Paths.get((String) plan.get("journal"));
        timeout = (Double) plan.get("timeout");
        setUpAllowance = (Double) plan.get("set_up_allowance");
        parts = (List<?>) plan.get("parts");
        done = new HashSet<>((List<?>) plan.get("done"));
        only = plan.get("only") == null ? null : new HashSet<>((List<?>) plan.get("only"));
        for (Object test : only == null ? done : only) {
            String name = (String) test;
            for (int at = name.indexOf('['); at >= 0; at = name.indexOf('[', at + 1)) {
                makers.add(name.substring(0, at));
            }
        }
    }

    /** Whether to run a test, or a method that makes tests as it runs. Those are named {@code method[1]} and so on. */
    boolean wants(String test) {
        String method = test.replaceFirst("(\\[\\d+\\])+$", "");
        if (only == null) {
            return !done.contains(test) && isInPart(method);
        }
        return only.contains(test) || only.contains(method) || makers.contains(test);
    }

    /** Whether some of the tests that a method is going to make are to be left out. */
    boolean splits(String method) {
        return makers.contains(method);
    }

    /** By a hash, since no process sees the whole suite. */
    private boolean isInPart(String method) {
        CRC32 checksum = new CRC32();
        checksum.update(method.getBytes(StandardCharsets.UTF_8));
        long hash = checksum.getValue();
        for (Object pair : parts) {
            long part = ((Double) ((List<?>) pair).get(0)).longValue();
            long count = ((Double) ((List<?>) pair).get(1)).longValue();
            if (hash % count + 1 != part) {
                return false;
            }
            hash /= count;
        }
        return true;
    }
}
