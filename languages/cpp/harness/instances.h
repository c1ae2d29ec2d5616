// Templates that most solutions use. Without optimization they are compiled once, in instances.cpp.
#include "leetcode/convert.h"
#include "leetcode/implicit.h"

#ifndef TDD_PAIR_INSTANCE
#define TDD_PAIR_INSTANCE extern template
#endif

#if defined(__GLIBCXX__) && !defined(__OPTIMIZE__)
TDD_PAIR_INSTANCE class std::basic_string<char>;

#define TDD_PAIR_VECTOR(T)                                          \
    TDD_PAIR_INSTANCE class std::vector<T>;                         \
    TDD_PAIR_INSTANCE vector<T> leetcode::Json::as<vector<T>>() const; \
    TDD_PAIR_INSTANCE leetcode::Json leetcode::jsonOf(const vector<T>&, bool);
TDD_PAIR_VECTOR(int)
TDD_PAIR_VECTOR(long long)
TDD_PAIR_VECTOR(string)
TDD_PAIR_VECTOR(vector<int>)

#ifdef LEETCODE_H
TDD_PAIR_INSTANCE class std::vector<optional<int>>;

#define TDD_PAIR_EQUALITY(T) \
    TDD_PAIR_INSTANCE testing::AssertionResult testing::internal::CmpHelperEQ(const char*, const char*, const T&, const T&);
TDD_PAIR_EQUALITY(int)
TDD_PAIR_EQUALITY(bool)
TDD_PAIR_EQUALITY(string)
TDD_PAIR_EQUALITY(vector<int>)
TDD_PAIR_EQUALITY(vector<string>)
TDD_PAIR_EQUALITY(vector<vector<int>>)
TDD_PAIR_EQUALITY(vector<optional<int>>)
#endif
#endif
