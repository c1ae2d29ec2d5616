package leetcode;

/** A value that cannot be built or printed. The message says why, with no capital or full stop. */
public class BadValue extends RuntimeException {
    public BadValue(String message) {
        super(message);
    }
}
