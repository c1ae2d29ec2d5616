package leetcode;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Compares answers as the judge does. */
public final class Answers {
    private static final double DEFAULT_TOLERANCE = 1e-5;
    /** An oracle's integers are doubles, and so are exact only up to here. */
    private static final double MOST_EXACT = 0x1p53;
    private static final int SHOWN = 300;

    /** Whether the order of an answer's items is free, and the order inside each. */
    public record Freedom(boolean outerOrder, boolean innerOrder, double tolerance) {
        public static Freedom of(Freedom... parts) {
            Freedom all = new Freedom(false, false, 0);
            for (Freedom part : parts) {
                all = new Freedom(
                    all.outerOrder || part.outerOrder,
                    all.innerOrder || part.innerOrder,
                    Math.max(all.tolerance, part.tolerance)
                );
            }
            return all;
        }
    }

    private Answers() {}

    public static String brief(String text) {
        return text.length() <= SHOWN ? text : text.substring(0, SHOWN) + "...";
    }

    public static void assertSame(Object expected, Object actual, Freedom freedom) {
        Object want = Values.print(null, expected), got = Values.print(null, actual);
        if (equal(ordered(want, freedom, true), ordered(got, freedom, true), freedom.tolerance)) return;
        String order = freedom.outerOrder || freedom.innerOrder ? " in any order" : "";
        throw new AssertionError(
            "expected: <" + brief(Json.write(want)) + ">" + order + " but was: <" + brief(Json.write(got)) + ">"
        );
    }

    public static void assertDigest(String digest, Object actual, Freedom freedom) {
        String text = Json.write(ordered(rounded(Values.print(null, actual)), freedom, false));
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
            if (!HexFormat.of().formatHex(hash).equals(digest)) {
                throw new AssertionError("expected another answer than <" + brief(text) + ">");
            }
        } catch (NoSuchAlgorithmException error) {
            throw new IllegalStateException(error);
        }
    }

    /** JavaScript writes a large integer with the fewest digits that give the same double. */
    private static Object rounded(Object value) {
        if (value instanceof List<?> items) return items.stream().map(Answers::rounded).toList();
        if (!(value instanceof Long number) || Math.abs(number.doubleValue()) < MOST_EXACT) return value;
        for (int digits = 1; ; digits++) {
            BigDecimal shorter = new BigDecimal(number.doubleValue()).round(new MathContext(digits));
            if (shorter.doubleValue() == number.doubleValue()) return shorter.toBigInteger();
        }
    }

    private static Object ordered(Object value, Freedom freedom, boolean byNumber) {
        if (!(value instanceof List)) return value;
        List<Object> items = Values.items(value);
        if (freedom.innerOrder) items.replaceAll(item -> ordered(item, new Freedom(true, false, 0), byNumber));
        if (!freedom.outerOrder) return items;
        if (byNumber && items.stream().allMatch(Number.class::isInstance)) {
            items.sort(Comparator.comparingDouble(item -> ((Number) item).doubleValue()));
            return items;
        }
        return items.stream().map(Json::write).sorted().map(Json::parse).toList();
    }

    private static boolean equal(Object want, Object got, double tolerance) {
        if (want instanceof Number one && got instanceof Number other) {
            double wanted = one.doubleValue(), given = other.doubleValue();
            boolean isWhole = wanted == Math.rint(wanted);
            if (isWhole && given == Math.rint(given)) return wanted == given;
            double allowed = tolerance > 0 || isWhole ? tolerance : DEFAULT_TOLERANCE;
            return Math.abs(wanted - given) <= allowed * Math.max(1, Math.abs(wanted));
        }
        if (want instanceof Map<?, ?> some && got instanceof Map<?, ?> others) {
            return some.keySet().equals(others.keySet())
                && some.keySet().stream().allMatch(key -> equal(some.get(key), others.get(key), tolerance));
        }
        if (!(want instanceof List<?> some && got instanceof List<?> others)) return Objects.equals(want, got);
        if (some.size() != others.size()) return false;
        for (int i = 0; i < some.size(); i++) if (!equal(some.get(i), others.get(i), tolerance)) return false;
        return true;
    }
}
