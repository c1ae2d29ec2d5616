// Between printed arrays and linked nodes, of LeetCode's classes or a solution's own copies of them.
// Templates only say how to reach a node's members. Nothing recurses on nodes: inputs can be 10^5 deep.
#ifndef LEETCODE_NODES_H
#define LEETCODE_NODES_H

#include <type_traits>

#include "json.h"

namespace leetcode {

enum class Link { next, prev, child, random, left, right };

// A class of nodes. Its links say which kind it is.
struct NodeClass {
    virtual void* make(int val) const = 0;
    virtual int val(void* node) const = 0;
    virtual bool has(Link link) const = 0;
    virtual void* get(void* node, Link link) const = 0;
    virtual void set(void* node, Link link, void* to) const = 0;
    // Its children or neighbors.
    virtual std::size_t count(void* node) const = 0;
    virtual void* item(void* node, std::size_t index) const = 0;
    virtual void add(void* node, void* item) const = 0;
    bool hasChildren = false;
    bool hasNeighbors = false;

    void* build(const Json& printed) const;
    // As an input, a tree with next pointers is printed like any other tree.
    Json print(void* root, bool isInput = false) const;
    void* at(void* head, long long index) const;
    void* with(void* root, long long value) const;
    void* join(void* head, void* tail) const;
    // The values up to the end or the first node that repeats, and that node's index, or else -1.
    Json printWithCycle(void* head) const;
};

template <class N>
concept IsNode = requires(N node) { node.val; };

template <class N>
class ClassOf : public NodeClass {
    static constexpr bool CHILDREN = requires(N node) { node.children.size(); };
    static constexpr bool NEIGHBORS = requires(N node) { node.neighbors.size(); };

    static N** slot(void* untyped, Link link) {
        [[maybe_unused]] N* node = static_cast<N*>(untyped);
        if constexpr (requires { node->next; }) if (link == Link::next) return &node->next;
        if constexpr (requires { node->prev; }) if (link == Link::prev) return &node->prev;
        if constexpr (requires { node->child; }) if (link == Link::child) return &node->child;
        if constexpr (requires { node->random; }) if (link == Link::random) return &node->random;
        if constexpr (requires { node->left; }) if (link == Link::left) return &node->left;
        if constexpr (requires { node->right; }) if (link == Link::right) return &node->right;
        return nullptr;
    }

    static auto& many(void* node) requires CHILDREN { return static_cast<N*>(node)->children; }
    static auto& many(void* node) requires(NEIGHBORS && !CHILDREN) { return static_cast<N*>(node)->neighbors; }

    void* sample = make(0);

public:
    ClassOf() { hasChildren = CHILDREN, hasNeighbors = NEIGHBORS; }

    void* make(int val) const override {
        N* node;
        if constexpr (std::is_default_constructible_v<N>) node = new N();
        else if constexpr (std::is_constructible_v<N, int>) node = new N(val);
        else if constexpr (std::is_constructible_v<N, int, N*>) node = new N(val, nullptr);
        else node = new N(val, nullptr, nullptr);
        node->val = val;
        for (int link = 0; link <= int(Link::right); link++) set(node, Link(link), nullptr);
        return node;
    }
    int val(void* node) const override { return static_cast<N*>(node)->val; }
    bool has(Link link) const override { return slot(sample, link); }
    void* get(void* node, Link link) const override {
        N** found = slot(node, link);
        return found ? *found : nullptr;
    }
    void set(void* node, Link link, void* to) const override {
        if (N** found = slot(node, link)) *found = static_cast<N*>(to);
    }
    std::size_t count([[maybe_unused]] void* node) const override {
        if constexpr (CHILDREN || NEIGHBORS) return many(node).size();
        else return 0;
    }
    void* item([[maybe_unused]] void* node, [[maybe_unused]] std::size_t index) const override {
        if constexpr (CHILDREN || NEIGHBORS) return many(node)[index];
        else return nullptr;
    }
    void add([[maybe_unused]] void* node, [[maybe_unused]] void* item) const override {
        if constexpr (CHILDREN || NEIGHBORS) many(node).push_back(static_cast<N*>(item));
    }
};

template <class N>
const NodeClass& classOf() {
    static const ClassOf<N> one;
    return one;
}

// The nodes that can be reached from one, as they are now: a solution may change their links later.
class Places {
    std::vector<void*> nodes;
    Places(const NodeClass& type, void* root);

public:
    template <class N>
    explicit Places(N* root) : Places(classOf<N>(), root) {}
    ~Places();
    int indexOf(const void* node) const;
    bool sharesWith(const Places& other) const;
};

// No node for -1.
template <class N>
N* nodeAt(N* head, long long index) { return static_cast<N*>(classOf<N>().at(head, index)); }

// -1 for no node. The list may have a cycle.
template <class N>
int indexIn(N* head, N* node) { return Places(head).indexOf(node); }

template <class N>
N* nodeWith(N* root, long long value) { return static_cast<N*>(classOf<N>().with(root, value)); }

// Links the first list's end to the second. Either may be empty.
template <class N>
N* joined(N* head, N* tail) { return static_cast<N*>(classOf<N>().join(head, tail)); }

// Links the tail to the node at `pos`, unless that is -1.
template <class N>
N* withCycle(N* head, long long pos) { return joined(head, nodeAt(head, pos)); }

template <class N>
bool sharesNodes(N* one, N* other) { return Places(one).sharesWith(Places(other)); }

}  // namespace leetcode

#endif
