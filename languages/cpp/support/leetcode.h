// All that a test needs: GoogleTest, what LeetCode gives every solution, and helpers to build and compare values.
#ifndef LEETCODE_H
#define LEETCODE_H

#include <gtest/gtest.h>

#include "leetcode/convert.h"
#include "leetcode/implicit.h"

namespace leetcode::helpers {

using leetcode::Freedom;
using leetcode::Json;
using leetcode::firstOf;
using leetcode::indexIn;
using leetcode::joined;
using leetcode::jsonOf;
using leetcode::listOf;
using leetcode::nodeAt;
using leetcode::nodeWith;
using leetcode::setSecret;
using leetcode::sharesNodes;
using leetcode::withCycle;

inline constexpr std::nullopt_t null = std::nullopt;
using Slots = std::vector<std::optional<int>>;

// Between nodes and the arrays that statements print.
ListNode* toList(const std::vector<int>& values);
std::vector<int> fromList(ListNode* head);
TreeNode* toTree(const Slots& levelOrder);
Slots fromTree(TreeNode* root);
linked_tree::Node* toLinkedTree(const Slots& levelOrder);
// Each level by its next pointers, and then a null.
Slots fromLinkedTree(linked_tree::Node* root);
n_ary::Node* toNaryTree(const Slots& levelOrder);
Slots fromNaryTree(n_ary::Node* root);
graph::Node* toGraph(const std::vector<std::vector<int>>& neighbors);
std::vector<std::vector<int>> fromGraph(graph::Node* node);
random_list::Node* toRandomList(const std::vector<Slots>& pairs);
std::vector<Slots> fromRandomList(random_list::Node* head);
multilevel::Node* toMultilevelList(const Slots& levels);
std::vector<int> fromMultilevelList(multilevel::Node* head);

// Any value as a statement prints it: json("[1,[2]]").as<vector<NestedInteger>>().
inline Json json(const std::string& text) { return Json::parse(text); }

template <class Make>
auto repeated(int times, Make make) {
    decltype(make(0)) all;
    for (int i = 0; i < times; i++)
        for (auto&& item : make(i)) all.push_back(std::move(item));
    return all;
}

template <class Items, class... More>
Items concatenated(Items all, const More&... more) {
    (all.insert(all.end(), more.begin(), more.end()), ...);
    return all;
}

testing::AssertionResult sameJson(const Json& actual, const Json& expected, Freedom freedom);
testing::AssertionResult jsonHasDigest(const Json& actual, const std::string& digest, Freedom freedom);

// EXPECT_TRUE(sameAnswer(actual, vector<int>{1, 2}, {.anyOrder = true}));
template <class Actual, class Expected>
testing::AssertionResult sameAnswer(const Actual& actual, const Expected& expected, Freedom freedom = {}) {
    return sameJson(jsonOf(actual), jsonOf(expected), freedom);
}

// For an answer that is too long to write out: the SHA-256 of its JSON.
template <class Actual>
testing::AssertionResult hasDigest(const Actual& actual, const std::string& digest, Freedom freedom = {}) {
    return jsonHasDigest(jsonOf(actual), digest, freedom);
}

using leetcode::cpuMs;
#ifdef __OPTIMIZE__
constexpr int SLOWNESS = 1;
#else
constexpr int SLOWNESS = 20;
#endif
// The limit is for optimized code. Other code gets longer.
testing::AssertionResult withinCpuTime(double startMs, double limitMs, int slowness = SLOWNESS);

}  // namespace leetcode::helpers

using namespace leetcode::helpers;
using leetcode::ListNode;
using leetcode::TreeNode;

#endif
