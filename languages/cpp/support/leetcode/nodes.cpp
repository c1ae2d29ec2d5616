#include "nodes.h"

#include <algorithm>
#include <climits>
#include <unordered_map>

namespace leetcode {
namespace {

using Nodes = std::vector<void*>;
// Subtrees may be shared, so only an impossible size shows a cycle.
constexpr std::size_t MOST_TREE_SLOTS = 2'000'000;

// Nodes in the order in which they were met.
struct Visited {
    Nodes nodes;
    std::unordered_map<void*, int> places;

    bool add(void* node) {
        if (!node || !places.emplace(node, nodes.size()).second) return false;
        nodes.push_back(node);
        return true;
    }
    int indexOf(void* node) const { return places.count(node) ? places.at(node) : -1; }
};

Visited reachable(const NodeClass& type, void* root) {
    Visited seen;
    seen.add(root);
    for (std::size_t at = 0; at < seen.nodes.size(); at++) {
        void* node = seen.nodes[at];
        for (int link = 0; link <= int(Link::right); link++) seen.add(type.get(node, Link(link)));
        for (std::size_t index = 0; index < type.count(node); index++) seen.add(type.item(node, index));
    }
    return seen;
}

Visited chain(const NodeClass& type, void* node) {
    Visited seen;
    while (seen.add(node)) node = type.get(node, Link::next);
    if (node) throw BadValue("the answer's next pointers form a cycle");
    return seen;
}

void* made(const NodeClass& type, const Json& value) {
    return value.isNull() ? nullptr : type.make(value.integer(INT_MIN, INT_MAX));
}

void* nth(const Nodes& nodes, long long index) {
    return index >= 0 && index < static_cast<long long>(nodes.size()) ? nodes[index] : nullptr;
}

void linkTree(const NodeClass& type, const Nodes& nodes) {
    long long next = 1;
    for (void* node : nodes)
        if (node)
            for (Link link : {Link::left, Link::right}) type.set(node, link, nth(nodes, next++));
}

void linkChildren(const NodeClass& type, const Nodes& slots) {
    Nodes nodes;
    long long parent = -1;
    for (void* node : slots) {
        if (!node) parent++;
        else if (nth(nodes, parent)) type.add(nodes[parent], node);
        if (node) nodes.push_back(node);
    }
}

// One null ends a level, and each further null skips a node of it: the next node is the new level's parent.
void linkLevels(const NodeClass& type, const Nodes& slots) {
    Nodes level;
    long long nulls = 1;
    for (void* node : slots) {
        if (!node) {
            nulls++;
            continue;
        }
        if (nulls > 0) {
            if (void* parent = nth(level, nulls - 1)) type.set(parent, Link::child, node);
            level.clear();
        } else {
            type.set(level.back(), Link::next, node);
            type.set(node, Link::prev, level.back());
        }
        level.push_back(node);
        nulls = 0;
    }
}

Json printLevelOrder(const NodeClass& type, void* root) {
    Nodes slots{root};
    if (type.hasChildren) slots.push_back(nullptr);
    for (std::size_t at = 0; at < slots.size(); at++) {
        void* node = slots[at];
        if (!node) continue;
        for (std::size_t index = 0; index < type.count(node); index++) slots.push_back(type.item(node, index));
        if (type.hasChildren) slots.push_back(nullptr);
        else slots.insert(slots.end(), {type.get(node, Link::left), type.get(node, Link::right)});
        if (slots.size() > MOST_TREE_SLOTS) throw BadValue("the answer's child pointers form a cycle");
    }
    while (!slots.empty() && !slots.back()) slots.pop_back();
    Json printed = Json::list();
    for (void* node : slots) printed.add(node ? Json(type.val(node)) : Json());
    return printed;
}

Json printLevels(const NodeClass& type, void* first) {
    Json printed = Json::list();
    while (first) {
        const Nodes level = chain(type, first).nodes;
        first = nullptr;
        for (void* node : level) {
            printed.add(type.val(node));
            for (Link link : {Link::left, Link::right}) first = first ? first : type.get(node, link);
        }
        if (printed.add("#").size() > MOST_TREE_SLOTS) throw BadValue("the answer's child pointers form a cycle");
    }
    return printed;
}

Json printGraph(const NodeClass& type, void* root) {
    Nodes nodes = reachable(type, root).nodes;
    std::sort(nodes.begin(), nodes.end(), [&](void* one, void* other) { return type.val(one) < type.val(other); });
    Json printed = Json::list();
    for (void* node : nodes) {
        Json row = Json::list();
        for (std::size_t index = 0; index < type.count(node); index++) {
            void* neighbor = type.item(node, index);
            row.add(neighbor ? Json(type.val(neighbor)) : Json());
        }
        printed.add(std::move(row));
    }
    return printed;
}

// With its lower levels, as `linkLevels` reads them.
Json printMultilevelInput(const NodeClass& type, void* first) {
    Json printed = Json::list();
    while (first) {
        const Nodes level = chain(type, first).nodes;
        for (void* node : level) printed.add(type.val(node));
        const auto parent = std::find_if(level.begin(), level.end(), [&](void* at) { return type.get(at, Link::child); });
        if (parent == level.end()) break;
        for (auto nulls = parent - level.begin(); nulls >= 0; nulls--) printed.add({});
        if (printed.size() > MOST_TREE_SLOTS) throw BadValue("the child pointers form a cycle");
        first = type.get(*parent, Link::child);
    }
    return printed;
}

Json printList(const NodeClass& type, void* head) {
    const Visited list = chain(type, head);
    const bool hasRandom = type.has(Link::random), isMultilevel = type.has(Link::child);
    Json printed = Json::list();
    void* before = nullptr;
    for (void* node : list.nodes) {
        if (isMultilevel && (type.get(node, Link::child) || type.get(node, Link::prev) != before))
            throw BadValue("a prev or child pointer is wrong");
        void* random = type.get(node, Link::random);
        printed.add(hasRandom ? listOf({type.val(node), random ? Json(list.indexOf(random)) : Json()}) : type.val(node));
        before = node;
    }
    return printed;
}

}  // namespace

void* NodeClass::build(const Json& printed) const {
    const bool hasRandom = has(Link::random);
    Nodes nodes;
    for (std::size_t at = 0; at < printed.size(); at++)
        nodes.push_back(hasNeighbors ? make(at + 1) : made(*this, hasRandom ? printed[at][0] : printed[at]));
    if (hasChildren) linkChildren(*this, nodes);
    else if (has(Link::left)) linkTree(*this, nodes);
    else if (has(Link::child)) linkLevels(*this, nodes);
    else
        for (std::size_t at = 0; at < nodes.size() && nodes[at]; at++) {
            const Json& row = printed[at];
            set(nodes[at], Link::next, nth(nodes, at + 1));
            if (hasRandom && !row[1].isNull()) set(nodes[at], Link::random, nth(nodes, row[1].integer()));
            for (std::size_t index = 0; hasNeighbors && index < row.size(); index++)
                if (void* neighbor = nth(nodes, row[index].integer() - 1)) add(nodes[at], neighbor);
        }
    return nth(nodes, 0);
}

Json NodeClass::print(void* root, bool isInput) const {
    if (hasNeighbors) return printGraph(*this, root);
    if (has(Link::left) && has(Link::next) && !isInput) return printLevels(*this, root);
    if (hasChildren || has(Link::left)) return printLevelOrder(*this, root);
    return has(Link::child) && isInput ? printMultilevelInput(*this, root) : printList(*this, root);
}

Json NodeClass::printWithCycle(void* head) const {
    const Visited list = reachable(*this, head);
    Json values = Json::list();
    for (void* node : list.nodes) values.add(val(node));
    return listOf({values, head ? list.indexOf(get(list.nodes.back(), Link::next)) : -1});
}

void* NodeClass::at(void* head, long long index) const { return nth(reachable(*this, head).nodes, index); }

void* NodeClass::with(void* root, long long value) const {
    for (void* node : reachable(*this, root).nodes)
        if (val(node) == value) return node;
    return nullptr;
}

void* NodeClass::join(void* head, void* tail) const {
    if (head) set(chain(*this, head).nodes.back(), Link::next, tail);
    return head ? head : tail;
}

Places::Places(const NodeClass& type, void* root) : nodes(reachable(type, root).nodes) {}
Places::~Places() = default;

int Places::indexOf(const void* node) const {
    const auto found = std::find(nodes.begin(), nodes.end(), node);
    if (node && found == nodes.end()) throw BadValue("the answer is not a node of the list");
    return node ? static_cast<int>(found - nodes.begin()) : -1;
}

bool Places::sharesWith(const Places& other) const {
    Visited seen;
    for (void* node : nodes) seen.add(node);
    return std::any_of(other.nodes.begin(), other.nodes.end(), [&](void* node) { return !seen.add(node); });
}

}  // namespace leetcode
