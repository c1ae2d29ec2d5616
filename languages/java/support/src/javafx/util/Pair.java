package javafx.util;

import java.util.AbstractMap;

/** Stands in for the class of JavaFX, which LeetCode has and a JDK does not. */
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    public Pair(K key, V value) {
        super(key, value);
    }

    /** An entry's own hash is the same for (a, b) and (b, a), which makes a map of coordinates slow. */
    @Override
    public int hashCode() {
        return 31 * java.util.Objects.hashCode(getKey()) + java.util.Objects.hashCode(getValue());
    }
}
