/** LeetCode's solutions use this class without an import. */
public class Pair<K, V> extends javafx.util.Pair<K, V> {
    public Pair(K key, V value) {
        super(key, value);
    }
}
