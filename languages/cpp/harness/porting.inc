// What code needs once porting.ts has rewritten it.
#pragma once

namespace tdd_pair {

// A lambda with `this auto&& self`, for a compiler that lacks this part of C++23. The lambda gets an object of a second
// class, since one operator could not have its return type deduced from a call to itself.
template <class Lambda>
struct Recursive {
    struct Self {
        Lambda* lambda;
        template <class... Args>
        decltype(auto) operator()(Args&&... args) const { return (*lambda)(*this, static_cast<Args&&>(args)...); }
    };

    mutable Lambda lambda;
    template <class... Args>
    decltype(auto) operator()(Args&&... args) const {
        const Self self{&lambda};
        return lambda(self, static_cast<Args&&>(args)...);
    }
};

template <class Lambda>
Recursive<Lambda> recursive(Lambda lambda) { return {std::move(lambda)}; }

// In place of `int table[m][n]`, which a lambda can capture with LeetCode's compiler, but not with g++.
template <class T, int Dimensions>
struct Rows {
    T* items;
    const long long* sizes;

    long long count(int from = 0) const { return from == Dimensions ? 1 : sizes[from] * count(from + 1); }
    auto operator[](long long index) const {
        if constexpr (Dimensions == 2) return items + index * sizes[1];
        else return Rows<T, Dimensions - 1>{items + index * count(1), sizes + 1};
    }
    operator void*() const { return items; }
};

template <class T, int Dimensions>
class VariableArray : public Rows<T, Dimensions> {
    long long own[Dimensions];

public:
    template <class... Sizes>
    explicit VariableArray(Sizes... sizes) : own{static_cast<long long>(sizes)...} {
        this->sizes = own;
        this->items = new T[this->count()];
    }
    VariableArray(const VariableArray&) = delete;
    ~VariableArray() { delete[] this->items; }
    std::size_t bytes() const { return this->count() * sizeof(T); }
};

}  // namespace tdd_pair
