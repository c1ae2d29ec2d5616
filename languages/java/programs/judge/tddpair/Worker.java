package tddpair;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import leetcode.BadValue;
import leetcode.Json;

/** Calls a solution for the judge, by the protocol of languages/common/worker-harness.ts. */
public final class Worker {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final long WATCH_MS = 20;

    /** CPU times of the main thread, in nanoseconds. */
    private record Timing(long start, long limit) {}

    private static volatile Timing running;
    private static double lastMs;
    private static Classes classes;
    private static Styles styles;

    public static void main(String[] args) throws IOException {
        classes = new Classes(Channel.cast(Json.parse(Files.readString(Path.of(args[0])))));
        Prints.capture();
        warmUp();
        long main = Thread.currentThread().getId();
        Thread watch = new Thread(() -> watch(main));
        watch.setDaemon(true);
        watch.start();
        for (Map<String, Object> request; (request = Channel.receive()) != null; ) reply(request);
    }

    /** The first lambda, stream or format takes tens of milliseconds, which are not the solution's. */
    private static void warmUp() {
        int[][] rows = {{2, 1}, {1, 2}};
        Arrays.sort(rows, Comparator.<int[]>comparingInt(row -> row[0]).thenComparing((a, b) -> a[1] - b[1]));
        Map<Integer, Integer> counts = new TreeMap<>(new HashMap<>(Map.of(1, 1)));
        counts.merge(Arrays.stream(rows[0]).sorted().max().orElse(0), IntStream.range(0, 2).sum(), Integer::sum);
        List<Integer> keys = IntStream.of(rows[1]).boxed().collect(Collectors.toList());
        new PriorityQueue<>(keys).stream().mapToInt(Integer::intValue).toArray();
        String.format("%d %s", counts.size(), "a b".replaceAll("\\s+", ""));
    }

    /** Garbage collection and the solution's own threads show only in the time of the whole process. */
    private static void watch(long main) {
        Timing watched = null;
        long processStart = 0;
        while (true) {
            try {
                Thread.sleep(WATCH_MS);
            } catch (InterruptedException ignored) {
                // Only a solution interrupts this thread, and it is still to be watched.
            }
            Timing timing = running;
            if (timing == null) continue;
            long process = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
            if (timing != watched) processStart = process;
            watched = timing;
            boolean isOver = THREADS.getThreadCpuTime(main) - timing.start > timing.limit
                || process - processStart > 2 * timing.limit + 1_000_000_000L;
            if (isOver && timing == running) {
                Channel.send("timedOut", true);
                return;
            }
        }
    }

    private static Object timed(Map<String, Object> request, Supplier<?> work) {
        Prints.allow((int) request.get("prints"));
        long limit = ((Number) request.get("limitMs")).longValue() * 1_000_000;
        Timing timing = new Timing(THREADS.getCurrentThreadCpuTime(), limit);
        running = timing;
        try {
            return work.get();
        } finally {
            lastMs = (THREADS.getCurrentThreadCpuTime() - timing.start) / 1e6;
            running = null;
            Prints.allow(0);
        }
    }

    private static void reply(Map<String, Object> request) {
        boolean isCalled = false;
        try {
            Object answer = null;
            if (request.containsKey("shape")) load(request);
            else {
                Styles.Call call = styles.prepare(Channel.cast(request.get("args")));
                isCalled = true;
                Object returned = timed(request, call.run());
                if (!Boolean.TRUE.equals(request.get("timeOnly"))) answer = call.answer().apply(returned);
            }
            Channel.send("answer", answer == null ? Json.NULL : answer, "ms", lastMs);
        } catch (Entry.NotFound error) {
            Channel.send("fault", error.getMessage(), "isUnjudged", error.isUnjudged);
        } catch (BadValue error) {
            Channel.send("fault", (isCalled ? "gave no usable answer: " : "cannot take this input: ") + error.getMessage());
        } catch (OutOfMemoryError error) {
            // Static fields may still hold the memory.
            classes = null;
            styles = null;
            Channel.send("fault", "ran out of memory", "isFatal", true);
        } catch (Throwable thrown) {
            Throwable error = Classes.unwrapped(thrown);
            StackTraceElement origin = (int) request.get("prints") > 0 ? classes.originOf(error) : null;
            String line = origin == null ? "" : " (line " + origin.getLineNumber() + ")";
            Channel.send("fault", "threw " + Classes.describe(error) + line, "isFatal", thrown instanceof LinkageError);
        }
    }

    private static void load(Map<String, Object> request) throws Entry.NotFound, ClassNotFoundException {
        Shape shape = new Shape(Channel.cast(request.get("shape")));
        Entry entry = Entry.find(classes.named(), shape);
        styles = new Styles(shape, entry);
        // A table that a static block fills is no part of the first call.
        timed(request, () -> {
            try {
                return Class.forName(entry.owner().getName(), true, classes);
            } catch (ClassNotFoundException error) {
                throw new IllegalStateException(error);
            }
        });
    }
}
