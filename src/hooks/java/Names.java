package suspectra;

import java.nio.file.Path;
import java.nio.file.Paths;
import org.junit.platform.engine.UniqueId;

/** Names such as {@code core::shop.CartTest#adds(int)[2]}. Display names may repeat, or differ from run to run. */
final class Names {
    /** Surefire runs each module's tests in the module's folder. */
    private static final Path MODULE = Agent.plan.root.relativize(Paths.get("").toAbsolutePath());

    private Names() {}

    static String of(String uniqueId) {
        StringBuilder name = new StringBuilder();
        for (UniqueId.Segment segment : UniqueId.parse(uniqueId).getSegments()) {
            String value = segment.getValue();
            if (value.startsWith("#")) {
                name.append('[').append(value, 1, value.length()).append(']');
            } else if (!segment.getType().equals("engine")) {
                name.append(name.length() == 0 ? "" : segment.getType().equals("nested-class") ? "$" : "#");
                name.append(value, 0, value.length() - (value.endsWith("()") ? 2 : 0));
            }
        }
        return MODULE.toString().isEmpty() ? name.toString() : MODULE.toString().replace('\\', '/') + "::" + name;
    }
}
