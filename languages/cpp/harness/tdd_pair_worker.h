// What a solution is compiled with for the judge. The call to it is generated, and defines `answer`.
#include "instances.h"

namespace tdd_pair {

using leetcode::Json;

Json answer(const Json& args);
// Around the call alone.
void startClock();
void stopClock();
bool wantsAnswer();

using leetcode::Places;
Json firstItems(const Json& items, std::size_t count);

template <class Function>
struct Parameters;
template <class R, class... P, bool IsNoexcept>
struct Parameters<R (*)(P...) noexcept(IsNoexcept)> {
    using Types = std::tuple<P...>;
};
template <class R, class C, class... P, bool IsNoexcept>
struct Parameters<R (C::*)(P...) noexcept(IsNoexcept)> : Parameters<R (*)(P...)> {};
template <class R, class C, class... P, bool IsNoexcept>
struct Parameters<R (C::*)(P...) const noexcept(IsNoexcept)> : Parameters<R (*)(P...)> {};

template <class Function, std::size_t Index>
using Declared = std::tuple_element_t<Index, typename Parameters<Function>::Types>;

template <class T>
struct Holder {
    using Type = T;
};
template <class T>
struct Holder<std::span<T>> {
    using Type = std::vector<std::remove_const_t<T>>;
};

// The type of the variable that is passed for a parameter.
template <class Function, std::size_t Index>
using Argument = typename Holder<std::remove_cvref_t<Declared<Function, Index>>>::Type;

template <class Parameter, class T>
std::conditional_t<std::is_rvalue_reference_v<Parameter>, T&&, T&> passed(T& value) {
    return static_cast<std::conditional_t<std::is_rvalue_reference_v<Parameter>, T&&, T&>>(value);
}

}  // namespace tdd_pair
