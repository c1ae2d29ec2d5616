package leetcode;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** JSON as lists, maps, strings, booleans and null. A number is an Integer, a Long or a Double, the first that holds it. */
public final class Json {
    private static final String ESCAPED = "\"\\\b\f\n\r\t";
    private static final String ESCAPES = "\"\\bfnrt";

    /** Is written as null, where null itself would mean "leave it out". */
    public static final Object NULL = new StringBuilder("null");

    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    public static Object parse(String text) {
        Json reader = new Json(text);
        Object value = reader.value();
        if (reader.peek() != 0) throw reader.malformed();
        return value;
    }

    private BadValue malformed() {
        return new BadValue("the JSON is malformed at character " + (at + 1));
    }

    private char peek() {
        while (at < text.length() && text.charAt(at) <= ' ') at++;
        return at < text.length() ? text.charAt(at) : 0;
    }

    private boolean takes(char wanted) {
        if (peek() != wanted) return false;
        at++;
        return true;
    }

    private Object value() {
        if (takes('"')) return string();
        if (takes('[')) {
            List<Object> items = new ArrayList<>();
            while (!takes(']')) {
                if (!items.isEmpty() && !takes(',')) throw malformed();
                items.add(value());
            }
            return items;
        }
        if (takes('{')) {
            Map<Object, Object> fields = new LinkedHashMap<>();
            while (!takes('}')) {
                if (!fields.isEmpty() && !takes(',')) throw malformed();
                Object key = value();
                if (!takes(':')) throw malformed();
                fields.put(key, value());
            }
            return fields;
        }
        return word();
    }

    private Object word() {
        int start = at;
        boolean isWhole = true;
        for (char c; at < text.length() && (c = text.charAt(at)) > ' ' && c != ',' && c != ']' && c != '}'; at++) {
            isWhole &= c == '-' || (c >= '0' && c <= '9');
        }
        try {
            if (isWhole && at - start <= 18) return narrowed(Long.parseLong(text, start, at, 10));
            String word = text.substring(start, at);
            if (word.equals("null")) return null;
            if (word.equals("true") || word.equals("false")) return word.equals("true");
            if (isWhole && new java.math.BigInteger(word).bitLength() < 64) return Long.valueOf(word);
            return Double.valueOf(word);
        } catch (NumberFormatException error) {
            throw malformed();
        }
    }

    private static Number narrowed(long number) {
        if (number == (int) number) return (int) number;
        return number;
    }

    private String string() {
        StringBuilder string = new StringBuilder();
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (c == '"') return string.toString();
            if (c != '\\') string.append(c);
            else if ((c = text.charAt(at++)) == 'u') string.append((char) Integer.parseInt(text, at, at += 4, 16));
            else string.append(c == '/' ? c : ESCAPED.charAt(ESCAPES.indexOf(c)));
        }
        throw malformed();
    }

    /** As JavaScript writes it, but for the exponents of fractions. */
    public static String write(Object value) {
        return write(value, new StringBuilder()).toString();
    }

    private static StringBuilder write(Object value, StringBuilder out) {
        if (value instanceof String string) return quote(string, out);
        if (value instanceof Double number && number == Math.rint(number) && Math.abs(number) < 1e18) {
            return out.append(number.longValue());
        }
        int start = out.length() + 1;
        if (value instanceof List<?> items) {
            out.append('[');
            for (Object item : items) write(item, out.length() > start ? out.append(',') : out);
            return out.append(']');
        }
        if (!(value instanceof Map<?, ?> fields)) return out.append(value);
        out.append('{');
        for (Map.Entry<?, ?> field : fields.entrySet()) {
            quote(String.valueOf(field.getKey()), out.length() > start ? out.append(',') : out);
            write(field.getValue(), out.append(':'));
        }
        return out.append('}');
    }

    private static StringBuilder quote(String string, StringBuilder out) {
        out.append('"');
        for (int at = 0, c; at < string.length(); at += Character.charCount(c)) {
            c = string.codePointAt(at);
            int escape = ESCAPED.indexOf(c);
            if (escape >= 0) out.append('\\').append(ESCAPES.charAt(escape));
            else if (c < ' ' || (c >= 0xd800 && c <= 0xdfff)) out.append(String.format("\\u%04x", c));
            else out.appendCodePoint(c);
        }
        return out.append('"');
    }
}
