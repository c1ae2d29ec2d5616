// What a solution can use on LeetCode without an #include.
#ifndef LEETCODE_IMPLICIT_H
#define LEETCODE_IMPLICIT_H

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <deque>
#include <forward_list>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <ranges>
#include <set>
#include <span>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

// These are slow to compile and seldom used.
#ifndef LEETCODE_COMMON_HEADERS_ONLY
#include <any>
#include <atomic>
#include <charconv>
#include <chrono>
#include <complex>
#include <condition_variable>
#include <fstream>
#include <future>
#include <mutex>
#include <numbers>
#include <random>
#include <regex>
#include <thread>
#include <valarray>
#include <variant>
#if __has_include(<format>)
#include <format>
#endif
#endif

using namespace std;

#endif
