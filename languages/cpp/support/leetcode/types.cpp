#include "types.h"

#include <utility>

namespace leetcode {

NestedInteger::NestedInteger() = default;
NestedInteger::NestedInteger(int value) : holdsInteger(true), integer(value) {}

void NestedInteger::setInteger(int value) { *this = NestedInteger(value); }

void NestedInteger::add(const NestedInteger& item) {
    items.push_back(item);
    holdsInteger = false;
}

Iterator::Iterator(const std::vector<int>& nums) : items(new std::vector<int>(nums)) {}
int Iterator::next() { return items->at(position++); }
bool Iterator::hasNext() const { return position < items->size(); }

MountainArray::MountainArray(const std::vector<int>& values) : items(values) {}
int MountainArray::get(int index) const { return items.at(index); }
int MountainArray::length() const { return static_cast<int>(items.size()); }

n_ary::Node::Node(int val) : val(val) {}
n_ary::Node::Node(int val, std::vector<Node*> children) : val(val), children(std::move(children)) {}
graph::Node::Node(int val) : val(val) {}
graph::Node::Node(int val, std::vector<Node*> neighbors) : val(val), neighbors(std::move(neighbors)) {}

static long long secretNumber = 0;

void setSecret(long long number) { secretNumber = number; }
long long secret() { return secretNumber; }
int guess(int num) { return (secretNumber > num) - (secretNumber < num); }
bool isBadVersion(int version) { return version >= secretNumber; }

}  // namespace leetcode
