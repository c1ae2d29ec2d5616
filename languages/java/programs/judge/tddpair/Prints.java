package tddpair;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Sends what is printed, as many characters as were last allowed. Past that it is not even formatted. */
final class Prints extends PrintStream {
    private static volatile int room;

    private Prints() {
        super(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
    }

    static void capture() {
        System.setOut(new Prints());
        System.setErr(System.out);
    }

    static void allow(int characters) {
        room = characters;
    }

    @Override
    public void print(String text) {
        if (room <= 0) return;
        String whole = String.valueOf(text), part = whole.substring(0, Math.min(whole.length(), room));
        room -= part.length();
        Channel.send("type", "output", "text", part, "isCut", room <= 0);
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
        if (room > 0) print(new String(bytes, start, length, StandardCharsets.UTF_8));
    }

    @Override
    public void write(int code) {
        print(String.valueOf((char) code));
    }

    @Override
    public void println(String text) {
        if (room > 0) print(text + "\n");
    }

    @Override
    public void println(Object value) {
        if (room > 0) println(String.valueOf(value));
    }

    @Override
    public void println(int number) {
        if (room > 0) println(String.valueOf(number));
    }

    @Override
    public PrintStream format(String format, Object... args) {
        if (room > 0) print(String.format(format, args));
        return this;
    }
}
