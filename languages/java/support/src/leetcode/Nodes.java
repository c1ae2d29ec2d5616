package leetcode;

import static leetcode.Members.get;
import static leetcode.Members.set;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Between printed arrays and linked nodes. Nothing here recurses on nodes: inputs can be 10^5 deep. */
public final class Nodes {
    public enum Kind { LIST, TREE, LINKED_TREE, N_ARY, GRAPH, RANDOM_LIST, MULTILEVEL }

    private static final List<String> LINKS =
        List.of("next", "left", "right", "random", "prev", "child", "children", "neighbors");
    /** Subtrees may be shared, so only an impossible size shows a cycle. */
    private static final int MOST_TREE_SLOTS = 1_000_000;

    /** Tells Node's constructor what its arguments mean. */
    public static Kind lastBuilt;

    private Nodes() {}

    /** The kind of a class whose links leave no doubt, or else null. */
    static Kind kindOf(Class<?> type) {
        if (!Members.has(type, "val")) return null;
        boolean isTree = Members.has(type, "left");
        return isTree == Members.has(type, "next") ? null : isTree ? Kind.TREE : Kind.LIST;
    }

    public static <N> N build(Kind kind, Class<N> type, List<?> printed) {
        if (kind != Kind.LIST && kind != Kind.TREE) lastBuilt = kind;
        List<Object> nodes = new ArrayList<>();
        for (Object item : printed) {
            Object value = switch (kind) {
                case GRAPH -> nodes.size() + 1;
                case RANDOM_LIST -> Values.items(item).get(0);
                default -> item;
            };
            Object node = value == null ? null : Members.blank(type);
            if (node != null) set(node, "val", Values.build(Members.field(node, "val").getType(), null, value));
            nodes.add(node);
        }
        switch (kind) {
            case LIST, RANDOM_LIST -> linkList(nodes, kind == Kind.LIST ? List.of() : printed);
            case TREE, LINKED_TREE -> linkTree(nodes);
            case N_ARY -> linkChildren(nodes);
            case GRAPH -> linkGraph(nodes, printed);
            case MULTILEVEL -> linkLevels(nodes);
        }
        return type.cast(at(nodes, 0));
    }

    private static Object at(List<Object> nodes, int index) {
        return index >= 0 && index < nodes.size() ? nodes.get(index) : null;
    }

    private static void linkList(List<Object> nodes, List<?> pairs) {
        for (int i = 1; i < nodes.size(); i++) set(nodes.get(i - 1), "next", nodes.get(i));
        for (int i = 0; i < pairs.size(); i++) {
            if (Values.items(pairs.get(i)).get(1) instanceof Number to) set(nodes.get(i), "random", at(nodes, to.intValue()));
        }
    }

    private static void linkTree(List<Object> nodes) {
        int next = 1;
        for (Object node : nodes) {
            if (node == null) continue;
            set(node, "left", at(nodes, next++));
            set(node, "right", at(nodes, next++));
        }
    }

    private static void linkChildren(List<Object> nodes) {
        int next = 2;
        for (Object node : nodes) {
            if (node == null) continue;
            List<Object> children = new ArrayList<>();
            for (Object child; (child = at(nodes, next++)) != null; ) children.add(child);
            set(node, "children", children);
        }
    }

    private static void linkGraph(List<Object> nodes, List<?> adjacency) {
        for (int i = 0; i < nodes.size(); i++) {
            List<Object> neighbors = new ArrayList<>();
            for (Object to : Values.items(adjacency.get(i))) neighbors.add(at(nodes, ((Number) to).intValue() - 1));
            neighbors.removeIf(node -> node == null);
            set(nodes.get(i), "neighbors", neighbors);
        }
    }

    /** One null ends a level, and each further null skips a node of it: the next node is the new level's parent. */
    private static void linkLevels(List<Object> nodes) {
        List<Object> level = new ArrayList<>();
        int nulls = 0;
        for (Object node : nodes) {
            if (node == null) {
                nulls++;
                continue;
            }
            if (nulls > 0) {
                if (at(level, nulls - 1) != null) set(level.get(nulls - 1), "child", node);
                level.clear();
            } else if (!level.isEmpty()) {
                set(level.get(level.size() - 1), "next", node);
                set(node, "prev", level.get(level.size() - 1));
            }
            level.add(node);
            nulls = 0;
        }
    }

    private static Set<Object> identitySet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }

    private static List<Object> linked(Object node, String name) {
        Object link = get(node, name);
        return link instanceof Iterable ? Values.items(link) : link == null ? List.of() : List.of(link);
    }

    /** Every node that can be reached, breadth first. */
    public static List<Object> reachable(Object root) {
        List<Object> nodes = new ArrayList<>();
        if (root == null) return nodes;
        List<String> links = LINKS.stream().filter(name -> Members.has(root.getClass(), name)).toList();
        Set<Object> seen = identitySet();
        seen.add(root);
        nodes.add(root);
        for (int i = 0; i < nodes.size(); i++) {
            for (String name : links) {
                for (Object node : linked(nodes.get(i), name)) if (node != null && seen.add(node)) nodes.add(node);
            }
        }
        return nodes;
    }

    private static List<Object> chain(Object head) {
        List<Object> nodes = new ArrayList<>();
        Set<Object> seen = identitySet();
        for (Object node = head; node != null; node = get(node, "next")) {
            if (!seen.add(node)) throw new BadValue("the next pointers form a cycle");
            nodes.add(node);
        }
        return nodes;
    }

    public static List<Object> valuesOf(List<Object> nodes) {
        List<Object> values = new ArrayList<>();
        for (Object node : nodes) values.add(node == null ? null : Values.print(null, get(node, "val")));
        return values;
    }

    public static List<Object> print(Kind kind, Object root) {
        if (root == null) return new ArrayList<>();
        return switch (kind) {
            case LIST -> valuesOf(chain(root));
            case TREE, N_ARY -> levelOrder(kind, root);
            case LINKED_TREE -> linkedLevels(root);
            case GRAPH -> adjacency(root);
            case RANDOM_LIST -> randomPairs(chain(root));
            case MULTILEVEL -> flattened(chain(root));
        };
    }

    private static List<Object> levelOrder(Kind kind, Object root) {
        List<Object> slots = new ArrayList<>(kind == Kind.TREE ? List.of(root) : Arrays.asList(root, null));
        for (int i = 0; i < slots.size(); i++) {
            Object node = slots.get(i);
            if (node == null) continue;
            if (kind == Kind.TREE) slots.add(get(node, "left"));
            else slots.addAll(linked(node, "children"));
            slots.add(kind == Kind.TREE ? get(node, "right") : null);
            if (slots.size() > MOST_TREE_SLOTS) throw new BadValue("the child pointers form a cycle");
        }
        while (slots.get(slots.size() - 1) == null) slots.remove(slots.size() - 1);
        return valuesOf(slots);
    }

    private static List<Object> linkedLevels(Object root) {
        List<Object> printed = new ArrayList<>();
        for (Object first = root; first != null; ) {
            List<Object> level = chain(first);
            printed.addAll(valuesOf(level));
            printed.add("#");
            if (printed.size() > MOST_TREE_SLOTS) throw new BadValue("the child pointers form a cycle");
            first = null;
            for (Object node : level) {
                if (first == null) first = get(node, "left");
                if (first == null) first = get(node, "right");
            }
        }
        return printed;
    }

    private static List<Object> adjacency(Object start) {
        List<Object> nodes = reachable(start);
        nodes.sort(Comparator.comparingLong(node -> ((Number) get(node, "val")).longValue()));
        nodes.replaceAll(node -> valuesOf(linked(node, "neighbors")));
        return nodes;
    }

    private static List<Object> randomPairs(List<Object> nodes) {
        Map<Object, Integer> places = new IdentityHashMap<>();
        for (Object node : nodes) places.put(node, places.size());
        places.put(null, null);
        nodes.replaceAll(node -> Arrays.asList(get(node, "val"), places.getOrDefault(get(node, "random"), -1)));
        return nodes;
    }

    private static List<Object> flattened(List<Object> nodes) {
        for (int i = 0; i < nodes.size(); i++) {
            if (get(nodes.get(i), "child") != null || get(nodes.get(i), "prev") != at(nodes, i - 1)) {
                throw new BadValue("a prev or child pointer is wrong");
            }
        }
        return valuesOf(nodes);
    }

    public static <N> N withCycle(N head, int pos) {
        return joined(head, nodeAt(head, pos));
    }

    public static <N> N joined(N head, N tail) {
        if (head == null) return tail;
        List<Object> nodes = chain(head);
        set(nodes.get(nodes.size() - 1), "next", tail);
        return head;
    }

    @SuppressWarnings("unchecked")
    public static <N> N nodeAt(N head, int index) {
        return (N) at(reachable(head), index);
    }

    @SuppressWarnings("unchecked")
    public static <N> N nodeWith(N root, long value) {
        for (Object node : reachable(root)) if (((Number) get(node, "val")).longValue() == value) return (N) node;
        return null;
    }

    /** -1 for no node. */
    public static int indexIn(Object head, Object node) {
        return placeAmong(reachable(head), node);
    }

    public static int placeAmong(List<Object> nodes, Object node) {
        for (int i = 0; i < nodes.size(); i++) if (nodes.get(i) == node) return i;
        if (node != null) throw new BadValue("it is not a node of the list");
        return -1;
    }

    public static boolean sharesNodes(Object one, Object other) {
        return !shared(reachable(one), reachable(other)).isEmpty();
    }

    public static List<Object> shared(List<Object> some, List<Object> others) {
        Set<Object> known = identitySet();
        known.addAll(others);
        return some.stream().filter(known::contains).toList();
    }
}
