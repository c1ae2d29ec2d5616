// Between printed values and the types that a solution declares.
#ifndef LEETCODE_CONVERT_H
#define LEETCODE_CONVERT_H

#include <climits>
#include <limits>
#include <utility>

#include "json.h"
#include "nodes.h"
#include "types.h"

namespace leetcode {

template <class T>
concept IsNodePointer = std::is_pointer_v<T> && IsNode<std::remove_pointer_t<T>>;

template <class T>
T Json::as() const {
    if constexpr (std::is_same_v<T, Json>) return *this;
    else if constexpr (std::is_same_v<T, bool>) return boolean();
    else if constexpr (std::is_same_v<T, char>) return character();
    else if constexpr (std::is_integral_v<T> && sizeof(T) >= sizeof(long long)) return static_cast<T>(integer());
    else if constexpr (std::is_integral_v<T>)
        return static_cast<T>(integer(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
    else if constexpr (std::is_floating_point_v<T>) return static_cast<T>(real());
    else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>) return text();
    else if constexpr (std::is_same_v<T, const char*>) return text().c_str();
    else if constexpr (IsNodePointer<T>)
        return static_cast<T>(classOf<std::remove_const_t<std::remove_pointer_t<T>>>().build(*this));
    else if constexpr (std::is_same_v<T, Iterator> || std::is_same_v<T, MountainArray>) return T(as<std::vector<int>>());
    else if constexpr (std::is_same_v<T, Employee*>)
        return new Employee{(*this)[0].as<int>(), (*this)[1].as<int>(), (*this)[2].as<std::vector<int>>()};
    else if constexpr (std::is_same_v<T, NestedInteger>) {
        T nested = isList() ? T() : T(as<int>());
        for (std::size_t at = 0; isList() && at < size(); at++) nested.add((*this)[at].template as<T>());
        return nested;
    } else if constexpr (requires(T optional) { optional.has_value(); })
        return isNull() ? T() : T(as<typename T::value_type>());
    else if constexpr (requires(T pair) { pair.second; })
        return T((*this)[0].template as<typename T::first_type>(), (*this)[1].template as<typename T::second_type>());
    else {
        T all;
        for (std::size_t at = 0; at < size(); at++) all.push_back((*this)[at].template as<typename T::value_type>());
        return all;
    }
}

template <class T>
Json jsonOf(const T& value, [[maybe_unused]] bool isInput = false) {
    if constexpr (std::is_same_v<T, Json> || std::is_same_v<T, bool> || std::is_same_v<T, std::string>) return value;
    else if constexpr (std::is_same_v<T, char>) return std::string(1, value);
    else if constexpr (std::is_unsigned_v<T> && sizeof(T) == sizeof(long long))
        return value > LLONG_MAX ? Json(static_cast<double>(value)) : Json(static_cast<long long>(value));
    else if constexpr (std::is_integral_v<T>) return static_cast<long long>(value);
    else if constexpr (std::is_floating_point_v<T>) return static_cast<double>(value);
    else if constexpr (std::is_constructible_v<std::string, T>) return std::string(value);
    else if constexpr (IsNodePointer<T>)
        return classOf<std::remove_const_t<std::remove_pointer_t<T>>>().print((void*)value, isInput);
    else if constexpr (std::is_same_v<T, Employee*>)
        return listOf({value->id, value->importance, jsonOf(value->subordinates)});
    else if constexpr (std::is_same_v<T, NestedInteger>)
        return value.isInteger() ? Json(value.getInteger()) : jsonOf(value.getList());
    else if constexpr (requires { value.has_value(); }) return value ? jsonOf(*value, isInput) : Json();
    else if constexpr (requires { value.second; }) return listOf({jsonOf(value.first), jsonOf(value.second)});
    else {
        Json all = Json::list();
        if constexpr (std::is_same_v<T, MountainArray>)
            for (int at = 0; at < value.length(); at++) all.add(value.get(at));
        else if constexpr (std::is_same_v<T, Iterator>)
            for (T rest = value; rest.hasNext();) all.add(rest.next());
        else
            for (const typename T::value_type& item : value) all.add(jsonOf(item, isInput));
        return all;
    }
}

template <class Items>
Items firstOf(const Items& items, long long count) {
    if (count < 0 || count > static_cast<long long>(items.size()))
        throw BadValue(std::to_string(count) + " is not a count of the array's elements");
    return Items(items.begin(), items.begin() + count);
}

// How an answer may differ from the expected one.
struct Freedom {
    bool anyOrder = false;
    bool anyInnerOrder = false;
    double tolerance = 0;
};

// The CPU time that this thread has used.
double cpuMs();
// Runs `work` on a stack that is large enough for a recursion over the longest inputs.
void onDeepStack(void (*work)());

}  // namespace leetcode

#endif
