import java.util.concurrent.ThreadLocalRandom;

public class SolBase {
    public int rand7() {
        return ThreadLocalRandom.current().nextInt(1, 8);
    }
}
