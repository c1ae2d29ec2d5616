import java.util.ArrayList;
import java.util.List;

/** An integer, or a list of more of these. */
public class NestedInteger {
    private Integer value;
    private final List<NestedInteger> items = new ArrayList<>();

    public NestedInteger() {}

    public NestedInteger(int value) {
        this.value = value;
    }

    public boolean isInteger() {
        return value != null;
    }

    public Integer getInteger() {
        return value;
    }

    public void setInteger(int value) {
        this.value = value;
        items.clear();
    }

    public void add(NestedInteger item) {
        value = null;
        items.add(item);
    }

    public List<NestedInteger> getList() {
        return items;
    }
}
