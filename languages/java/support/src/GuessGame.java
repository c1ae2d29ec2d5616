import leetcode.Calls;

public class GuessGame {
    /** -1 if the number is too high, 1 if it is too low, and 0 if it is right. */
    public int guess(int number) {
        return Long.compare(Calls.secret, number);
    }
}
