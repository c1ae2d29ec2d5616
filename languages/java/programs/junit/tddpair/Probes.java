package tddpair;

/** What languages/java/instrument.ts makes tests and mutants call. */
public final class Probes {
    /** A test is taken to be endless once it has had both: ten times the solution's steps, and this time beyond them. */
    private static final long LEAST_STEPS = 20_000, GRACE_NANOS = 100_000_000;

    static volatile boolean hasAsserted;
    private static long steps, usual, limit = Long.MAX_VALUE, overSince;
    private static boolean isEndless;

    private Probes() {}

    public static void asserted() {
        hasAsserted = true;
    }

    /** Counts a round of a loop or a call, since nothing else can stop a thread. */
    public static void step() {
        if (++steps <= limit) return;
        if (steps == limit + 1) overSince = System.nanoTime();
        if (steps % 256 == 0 && System.nanoTime() - overSince > GRACE_NANOS) isEndless = true;
        if (isEndless) throw new Error("endless");
    }

    static void beginTest(boolean isMutant) {
        if (limit == Long.MAX_VALUE) usual = Math.max(usual, steps);
        steps = 0;
        isEndless = hasAsserted = false;
        limit = isMutant ? LEAST_STEPS + 10 * usual : Long.MAX_VALUE;
    }
}
