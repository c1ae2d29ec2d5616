// A value as a statement prints it. Nothing here is inline, which keeps a solution quick to compile.
#ifndef LEETCODE_JSON_H
#define LEETCODE_JSON_H

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace leetcode {

// An answer that has no printed form, or an input that its parameter cannot hold.
struct BadValue : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// An input of another kind than its parameter, such as a string for an int.
struct WrongKind : BadValue {
    using BadValue::BadValue;
};

class Json {
public:
    Json();
    Json(std::nullopt_t);
    Json(bool value);
    Json(int value);
    Json(long value);
    Json(long long value);
    Json(double value);
    Json(const char* value);
    Json(const std::string& value);
    Json(const Json&);
    Json(Json&&) noexcept;
    Json& operator=(const Json&);
    Json& operator=(Json&&) noexcept;
    ~Json();

    static Json list();
    // An object becomes a list of its keys and values in turn, for `field`.
    static Json parse(const std::string& text);
    std::string dump() const;

    bool isNull() const;
    bool isNumber() const;
    bool isInteger() const;
    bool isList() const;

    bool boolean() const;
    long long integer() const;
    long long integer(long long least, long long most) const;
    double real() const;
    char character() const;
    const std::string& text() const;
    std::size_t size() const;
    // Null past the end.
    const Json& operator[](std::size_t index) const;
    const Json& field(const char* key) const;
    Json& add(Json item);

    template <class T>
    T as() const;

private:
    enum class Kind { null, boolean, integer, real, text, list };
    void require(bool fits, const char* wanted) const;
    void write(std::string& out) const;

    Kind kind = Kind::null;
    long long whole = 0;
    double fraction = 0;
    std::string characters;
    std::vector<Json> items;
};

Json listOf(const std::vector<Json>& items);

}  // namespace leetcode

#endif
