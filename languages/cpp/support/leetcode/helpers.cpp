#include "../leetcode.h"

namespace leetcode::helpers {

ListNode* toList(const vector<int>& values) { return jsonOf(values).as<ListNode*>(); }
vector<int> fromList(ListNode* head) { return jsonOf(head).as<vector<int>>(); }
TreeNode* toTree(const Slots& levelOrder) { return jsonOf(levelOrder).as<TreeNode*>(); }
Slots fromTree(TreeNode* root) { return jsonOf(root).as<Slots>(); }
linked_tree::Node* toLinkedTree(const Slots& levelOrder) { return jsonOf(levelOrder).as<linked_tree::Node*>(); }
n_ary::Node* toNaryTree(const Slots& levelOrder) { return jsonOf(levelOrder).as<n_ary::Node*>(); }
Slots fromNaryTree(n_ary::Node* root) { return jsonOf(root).as<Slots>(); }
graph::Node* toGraph(const vector<vector<int>>& neighbors) { return jsonOf(neighbors).as<graph::Node*>(); }
vector<vector<int>> fromGraph(graph::Node* node) { return jsonOf(node).as<vector<vector<int>>>(); }
random_list::Node* toRandomList(const vector<Slots>& pairs) { return jsonOf(pairs).as<random_list::Node*>(); }
vector<Slots> fromRandomList(random_list::Node* head) { return jsonOf(head).as<vector<Slots>>(); }
multilevel::Node* toMultilevelList(const Slots& levels) { return jsonOf(levels).as<multilevel::Node*>(); }
vector<int> fromMultilevelList(multilevel::Node* head) { return jsonOf(head).as<vector<int>>(); }

Slots fromLinkedTree(linked_tree::Node* root) {
    const Json printed = jsonOf(root);
    Slots slots(printed.size());
    for (size_t at = 0; at < slots.size(); at++)
        if (printed[at].isNumber()) slots[at] = printed[at].as<int>();
    return slots;
}

namespace {

constexpr double USUAL_TOLERANCE = 1e-5;
constexpr size_t MOST_SHOWN = 300;

// For a digest, numbers too are sorted by their JSON.
Json sorted(const Json& items, bool isByValue) {
    if (!items.isList()) return items;
    multimap<pair<double, string>, const Json*> order;
    for (size_t at = 0; at < items.size(); at++)
        order.insert({{isByValue && items[at].isNumber() ? items[at].real() : 0, items[at].dump()}, &items[at]});
    Json result = Json::list();
    for (const auto& entry : order) result.add(*entry.second);
    return result;
}

Json ordered(const Json& value, Freedom freedom, bool isByValue) {
    if (!value.isList()) return value;
    Json items = Json::list();
    for (size_t at = 0; at < value.size(); at++)
        items.add(freedom.anyInnerOrder ? sorted(value[at], isByValue) : value[at]);
    return freedom.anyOrder ? sorted(items, isByValue) : items;
}

bool isEqual(const Json& got, const Json& want, double tolerance) {
    if (got.isNumber() && want.isNumber() && !(got.isInteger() && want.isInteger())) {
        const double allowed = tolerance > 0 ? tolerance : want.isInteger() ? 0 : USUAL_TOLERANCE;
        return fabs(got.real() - want.real()) <= allowed * max(1.0, fabs(want.real()));
    }
    if (!got.isList() || !want.isList()) return got.dump() == want.dump();
    for (size_t at = 0; at < want.size(); at++)
        if (!isEqual(got[at], want[at], tolerance)) return false;
    return got.size() == want.size();
}

string shown(const Json& value) {
    const string text = value.dump();
    return text.size() > MOST_SHOWN ? text.substr(0, MOST_SHOWN) + "..." : text;
}

string sha256(string bytes) {
    // The constants are the first fractional bits of the primes' square and cube roots.
    uint32_t state[8], rounds[64];
    const auto bits = [](double root) { return static_cast<uint32_t>((root - floor(root)) * 4294967296.0); };
    for (int number = 2, count = 0; count < 64; number++) {
        int divisor = 2;
        while (number % divisor) divisor++;
        if (divisor < number) continue;
        if (count < 8) state[count] = bits(sqrt(number));
        rounds[count++] = bits(cbrt(number));
    }
    const uint64_t length = bytes.size() * 8;
    bytes += '\x80';
    while (bytes.size() % 64 != 56) bytes += '\0';
    for (int shift = 56; shift >= 0; shift -= 8) bytes += static_cast<char>(length >> shift);
    for (size_t block = 0; block < bytes.size(); block += 64) {
        uint32_t w[64] = {}, v[8];
        for (int at = 0; at < 64; at++) w[at / 4] = w[at / 4] << 8 | static_cast<uint8_t>(bytes[block + at]);
        for (int at = 16; at < 64; at++)
            w[at] = w[at - 16] + (rotr(w[at - 15], 7) ^ rotr(w[at - 15], 18) ^ w[at - 15] >> 3) + w[at - 7] +
                    (rotr(w[at - 2], 17) ^ rotr(w[at - 2], 19) ^ w[at - 2] >> 10);
        memcpy(v, state, sizeof v);
        for (int at = 0; at < 64; at++) {
            const uint32_t one = v[7] + (rotr(v[4], 6) ^ rotr(v[4], 11) ^ rotr(v[4], 25)) +
                                 ((v[4] & v[5]) ^ (~v[4] & v[6])) + rounds[at] + w[at];
            const uint32_t two =
                (rotr(v[0], 2) ^ rotr(v[0], 13) ^ rotr(v[0], 22)) + ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]));
            memmove(v + 1, v, 7 * sizeof *v);
            v[4] += one;
            v[0] = one + two;
        }
        for (int at = 0; at < 8; at++) state[at] += v[at];
    }
    char hex[65];
    for (int at = 0; at < 8; at++) snprintf(hex + 8 * at, 9, "%08x", state[at]);
    return hex;
}

}  // namespace

testing::AssertionResult sameJson(const Json& actual, const Json& expected, Freedom freedom) {
    if (isEqual(ordered(actual, freedom, true), ordered(expected, freedom, true), freedom.tolerance))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "got " << shown(actual) << ", expected " << shown(expected);
}

testing::AssertionResult jsonHasDigest(const Json& actual, const string& digest, Freedom freedom) {
    if (sha256(ordered(actual, freedom, false).dump()) == digest) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "got " << shown(actual) << ", which has another digest";
}

testing::AssertionResult withinCpuTime(double startMs, double limitMs, int slowness) {
    const long used = lround(cpuMs() - startMs), allowed = lround(slowness * limitMs);
    if (used <= allowed) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "took " << used << " ms of CPU time, where " << allowed << " are allowed";
}

}  // namespace leetcode::helpers
