package tddpair;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import leetcode.Json;

/** Lines of JSON on standard input and output, which the code under test does not get. */
final class Channel {
    private static final BufferedReader IN = new BufferedReader(
        new InputStreamReader(new FileInputStream(FileDescriptor.in), StandardCharsets.UTF_8)
    );
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);

    static {
        System.setIn(InputStream.nullInputStream());
    }

    private Channel() {}

    /** Null at the end of the input. */
    static Map<String, Object> receive() throws IOException {
        String line = IN.readLine();
        return line == null ? null : cast(Json.parse(line));
    }

    /** Takes keys and values in turn. */
    static synchronized void send(Object... fields) {
        try {
            OUT.write(("\n" + Json.write(object(fields)) + "\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Takes keys and values in turn, and leaves out those that are null. */
    static Map<String, Object> object(Object... fields) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < fields.length; i += 2) if (fields[i + 1] != null) object.put((String) fields[i], fields[i + 1]);
        return object;
    }

    @SuppressWarnings("unchecked")
    static <T> T cast(Object value) {
        return (T) value;
    }
}
