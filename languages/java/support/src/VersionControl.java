import leetcode.Calls;

public class VersionControl {
    public boolean isBadVersion(int version) {
        return version >= Calls.secret;
    }
}
