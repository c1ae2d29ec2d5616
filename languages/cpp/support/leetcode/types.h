// The classes and functions that LeetCode defines for some problems.
#ifndef LEETCODE_TYPES_H
#define LEETCODE_TYPES_H

#include <cstddef>
#include <vector>

namespace leetcode {

// In a namespace without functions, so that a call in a solution never finds one of ours by its arguments.
namespace types {

struct ListNode {
    int val;
    ListNode* next;
    ListNode(int val = 0, ListNode* next = nullptr) : val(val), next(next) {}
};

struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int val = 0, TreeNode* left = nullptr, TreeNode* right = nullptr) : val(val), left(left), right(right) {}
};

class NestedInteger {
    bool holdsInteger = false;
    int integer = 0;
    std::vector<NestedInteger> items;

public:
    NestedInteger();
    NestedInteger(int value);
    bool isInteger() const { return holdsInteger; }
    int getInteger() const { return integer; }
    void setInteger(int value);
    void add(const NestedInteger& item);
    std::vector<NestedInteger>& getList() { return items; }
    const std::vector<NestedInteger>& getList() const { return items; }
};

struct Employee {
    int id = 0;
    int importance = 0;
    std::vector<int> subordinates;
};

// It refers to its items, so that a copy is cheap.
class Iterator {
    const std::vector<int>* items;
    std::size_t position = 0;

public:
    Iterator(const std::vector<int>& nums);
    int next();
    bool hasNext() const;
};

class MountainArray {
    std::vector<int> items;

public:
    MountainArray(const std::vector<int>& values);
    int get(int index) const;
    int length() const;
};

}  // namespace types

using types::Employee;
using types::Iterator;
using types::ListNode;
using types::MountainArray;
using types::NestedInteger;
using types::TreeNode;

// `Node` is another class in each kind of problem. A test file picks one: using leetcode::graph::Node;
namespace linked_tree {
struct Node {
    int val;
    Node *left, *right, *next;
    Node(int val = 0, Node* left = nullptr, Node* right = nullptr, Node* next = nullptr)
        : val(val), left(left), right(right), next(next) {}
};
}  // namespace linked_tree

namespace n_ary {
struct Node {
    int val;
    std::vector<Node*> children;
    Node(int val = 0);
    Node(int val, std::vector<Node*> children);
};
}  // namespace n_ary

namespace graph {
struct Node {
    int val;
    std::vector<Node*> neighbors;
    Node(int val = 0);
    Node(int val, std::vector<Node*> neighbors);
};
}  // namespace graph

namespace random_list {
struct Node {
    int val;
    Node *next, *random;
    Node(int val = 0, Node* next = nullptr, Node* random = nullptr) : val(val), next(next), random(random) {}
};
}  // namespace random_list

namespace multilevel {
struct Node {
    int val;
    Node *prev, *next, *child;
    Node(int val = 0, Node* prev = nullptr, Node* next = nullptr, Node* child = nullptr)
        : val(val), prev(prev), next(next), child(child) {}
};
}  // namespace multilevel

// The number that `guess` and `isBadVersion` answer by.
void setSecret(long long number);
long long secret();
int guess(int num);
bool isBadVersion(int version);

}  // namespace leetcode

#endif
