package suspectra;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Map;

final class Journal {
    private final OutputStream file;

    Journal(Plan plan) throws IOException {
        // A channel would be closed by a test that interrupts its thread.
        file = new FileOutputStream(Files.createTempFile(plan.journal, "", ".jsonl").toFile());
        write("journal", "suspectra", 1, "root", plan.root.toString());
    }

    /** Takes each field's name and then its value. Those that are null are left out. */
    synchronized void write(String event, Object... fields) {
        Map<Object, Object> line = new LinkedHashMap<>();
        line.put("event", event);
        for (int name = 0; name < fields.length; name += 2) {
            if (fields[name + 1] != null) {
                line.put(fields[name], fields[name + 1]);
            }
        }
        try {
            file.write((Json.write(line) + "\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** Ends the process. */
    void refuse(String message, String hint) {
        write("unsupported", "message", message, "hint", hint);
        Runtime.getRuntime().halt(1);
    }
}
