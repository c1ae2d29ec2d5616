import java.util.List;

public class Employee {
    public int id;
    public int importance;
    public List<Integer> subordinates;
}
