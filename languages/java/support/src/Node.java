import java.util.ArrayList;
import java.util.List;
import leetcode.Nodes;

/** LeetCode gives this name to another class in each problem. This one has the links of them all. */
public class Node {
    public int val;
    public Node next, prev, child, random, left, right;
    public List<Node> children, neighbors;

    public Node() {
        this(0);
    }

    public Node(int val) {
        this(val, new ArrayList<>());
    }

    public Node(int val, List<Node> linked) {
        this.val = val;
        children = neighbors = linked;
    }

    public Node(int val, Node next) {
        this(val, next, null);
    }

    public Node(int val, Node next, Node random) {
        this(val);
        this.next = next;
        this.random = random;
    }

    /** Takes (prev, next, child) once a multilevel list was built, and otherwise (left, right, next). */
    public Node(int val, Node first, Node second, Node third) {
        this(val);
        if (Nodes.lastBuilt == Nodes.Kind.MULTILEVEL) {
            prev = first;
            next = second;
            child = third;
        } else {
            left = first;
            right = second;
            next = third;
        }
    }
}
