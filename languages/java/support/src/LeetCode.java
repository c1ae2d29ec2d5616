import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import leetcode.Answers;
import leetcode.Answers.Freedom;
import leetcode.Calls;
import leetcode.Json;
import leetcode.Nodes;
import leetcode.Nodes.Kind;
import leetcode.Values;

/** The helpers of a test class. Nodes are built from, and printed as, the arrays that statements show. */
@SuppressWarnings("unchecked")
public abstract class LeetCode {
    public static final Freedom ANY_ORDER = new Freedom(true, false, 0);
    public static final Freedom ANY_INNER_ORDER = new Freedom(false, true, 0);

    public static ListNode toList(int... values) {
        return toList(Values.items(values));
    }

    public static ListNode toList(List<?> values) {
        return Nodes.build(Kind.LIST, ListNode.class, values);
    }

    public static List<Integer> fromList(ListNode head) {
        return print(Kind.LIST, head);
    }

    public static TreeNode toTree(Integer... values) {
        return values == null ? null : toTree(Arrays.asList(values));
    }

    public static TreeNode toTree(List<?> values) {
        return Nodes.build(Kind.TREE, TreeNode.class, values);
    }

    public static List<Integer> fromTree(TreeNode root) {
        return print(Kind.TREE, root);
    }

    public static Node toLinkedTree(Integer... values) {
        return toLinkedTree(Arrays.asList(values));
    }

    public static Node toLinkedTree(List<?> values) {
        return Nodes.build(Kind.LINKED_TREE, Node.class, values);
    }

    /** Each level by its next pointers, with "#" after it. */
    public static List<Object> fromLinkedTree(Node root) {
        return print(Kind.LINKED_TREE, root);
    }

    public static Node toNaryTree(Integer... values) {
        return toNaryTree(Arrays.asList(values));
    }

    public static Node toNaryTree(List<?> values) {
        return Nodes.build(Kind.N_ARY, Node.class, values);
    }

    public static List<Integer> fromNaryTree(Node root) {
        return print(Kind.N_ARY, root);
    }

    public static Node toMultilevel(Integer... values) {
        return toMultilevel(Arrays.asList(values));
    }

    public static Node toMultilevel(List<?> values) {
        return Nodes.build(Kind.MULTILEVEL, Node.class, values);
    }

    /** For a list that has been flattened. */
    public static List<Integer> fromMultilevel(Node head) {
        return print(Kind.MULTILEVEL, head);
    }

    /** Takes each node's neighbors, as arrays or lists. Nodes count from 1. */
    public static Node toGraph(Object neighbors) {
        return Nodes.build(Kind.GRAPH, Node.class, Values.items(neighbors));
    }

    public static List<List<Integer>> fromGraph(Node node) {
        return print(Kind.GRAPH, node);
    }

    /** Takes pairs of a value and the index of its random node, or null. */
    public static Node toRandomList(Object pairs) {
        return Nodes.build(Kind.RANDOM_LIST, Node.class, Values.items(pairs));
    }

    public static List<List<Integer>> fromRandomList(Node head) {
        return print(Kind.RANDOM_LIST, head);
    }

    public static NestedInteger toNestedInteger(Object printed) {
        return (NestedInteger) Values.build(NestedInteger.class, null, Values.print(null, printed));
    }

    /** Takes the id, the importance and the list of the subordinates' ids. */
    public static Employee toEmployee(Object printed) {
        return (Employee) Values.build(Employee.class, null, Values.items(printed));
    }

    public static MountainArray toMountainArray(Object values) {
        return (MountainArray) Values.build(MountainArray.class, null, Values.items(values));
    }

    public static Iterator<Integer> toIterator(Object values) {
        return (Iterator<Integer>) (Iterator<?>) Values.items(values).iterator();
    }

    private static <T> List<T> print(Kind kind, Object node) {
        return (List<T>) Nodes.print(kind, node);
    }

    /** Links the tail to the node at `pos`, unless that is -1. */
    public static ListNode withCycle(ListNode head, int pos) {
        return Nodes.withCycle(head, pos);
    }

    public static int indexIn(ListNode head, ListNode node) {
        return Nodes.indexIn(head, node);
    }

    public static ListNode nodeAt(ListNode head, int index) {
        return Nodes.nodeAt(head, index);
    }

    public static <N> N nodeWith(N root, int value) {
        return Nodes.nodeWith(root, value);
    }

    public static ListNode joined(ListNode head, ListNode tail) {
        return Nodes.joined(head, tail);
    }

    public static boolean sharesNodes(Object one, Object other) {
        return Nodes.sharesNodes(one, other);
    }

    /** The start of an array or a list, as one of the same type. */
    public static <T> T firstOf(T items, int count) {
        List<Object> first = Values.firstOf(items, count);
        return (T) (items instanceof List ? first : Values.build(items.getClass(), null, first));
    }

    /** Sets what `guess` and `isBadVersion` answer by. */
    public static void setSecret(long number) {
        Calls.secret = number;
    }

    /** Makes an object and calls its methods, as a statement lists them. Gives the answers. */
    public static List<Object> callAll(Class<?> type, Object names, Object arguments) {
        return Calls.script(type, null, Values.items(names), Values.items(arguments)).get();
    }

    /** Lists, numbers, strings, booleans and null. */
    public static Object json(String text) {
        return Json.parse(text);
    }

    public static <T> List<T> repeat(int times, IntFunction<T> item) {
        List<T> items = new ArrayList<>();
        for (int i = 0; i < times; i++) items.add(item.apply(i));
        return items;
    }

    public static <T> List<T> repeatAll(int times, IntFunction<List<T>> part) {
        List<T> items = new ArrayList<>();
        for (int i = 0; i < times; i++) items.addAll(part.apply(i));
        return items;
    }

    @SafeVarargs
    public static <T> List<T> concat(List<T>... parts) {
        return repeatAll(parts.length, i -> parts[i]);
    }

    /** A list that may change, and may hold null. */
    @SafeVarargs
    public static <T> List<T> listOf(T... items) {
        List<T> list = new ArrayList<>();
        if (items == null) list.add(null);
        else Collections.addAll(list, items);
        return list;
    }

    public static <A> A toArray(Class<A> type, List<?> items) {
        return (A) Values.build(type, null, items);
    }

    /** The CPU time of this thread. */
    public static long cpuMs() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1_000_000;
    }

    public static Freedom within(double tolerance) {
        return new Freedom(false, false, tolerance);
    }

    /** Compares arrays, lists and nodes alike, in their printed form. */
    public static void assertAnswer(Object expected, Object actual, Freedom... freedoms) {
        Answers.assertSame(expected, actual, Freedom.of(freedoms));
    }

    /** For an answer that is too long to write: the SHA-256 of its JSON. */
    public static void assertDigest(String digest, Object actual, Freedom... freedoms) {
        Answers.assertDigest(digest, actual, Freedom.of(freedoms));
    }
}
