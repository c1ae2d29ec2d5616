#include "json.h"

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace leetcode {

Json::Json() = default;
Json::Json(std::nullopt_t) {}
Json::Json(bool value) : kind(Kind::boolean), whole(value) {}
Json::Json(int value) : kind(Kind::integer), whole(value) {}
Json::Json(long value) : kind(Kind::integer), whole(value) {}
Json::Json(long long value) : kind(Kind::integer), whole(value) {}
Json::Json(const char* value) : kind(Kind::text), characters(value) {}
Json::Json(const std::string& value) : kind(Kind::text), characters(value) {}
Json::Json(const Json&) = default;
Json::Json(Json&&) noexcept = default;
Json& Json::operator=(const Json&) = default;
Json& Json::operator=(Json&&) noexcept = default;
Json::~Json() = default;

Json::Json(double value) : kind(Kind::real), fraction(value) {
    if (!std::isfinite(value)) throw BadValue(std::isnan(value) ? "the answer has NaN" : "the answer has an infinity");
    if (value != std::trunc(value) || std::fabs(value) > 9e18) return;
    kind = Kind::integer;
    whole = static_cast<long long>(value);
}

Json Json::list() {
    Json made;
    made.kind = Kind::list;
    return made;
}

Json listOf(const std::vector<Json>& items) {
    Json made = Json::list();
    for (const Json& item : items) made.add(item);
    return made;
}

bool Json::isNull() const { return kind == Kind::null; }
bool Json::isNumber() const { return kind == Kind::integer || kind == Kind::real; }
bool Json::isInteger() const { return kind == Kind::integer; }
bool Json::isList() const { return kind == Kind::list; }

void Json::require(bool fits, const char* wanted) const {
    if (!fits) throw WrongKind(dump().substr(0, 60) + " is not " + wanted);
}

bool Json::boolean() const {
    require(kind == Kind::boolean, "a bool");
    return whole != 0;
}

long long Json::integer() const {
    require(isInteger(), "an integer");
    return whole;
}

long long Json::integer(long long least, long long most) const {
    if (integer() < least || whole > most) throw BadValue(dump() + " does not fit the declared integer type");
    return whole;
}

double Json::real() const {
    require(isNumber(), "a number");
    return isInteger() ? static_cast<double>(whole) : fraction;
}

char Json::character() const {
    require(kind == Kind::text && characters.size() == 1, "a char");
    return characters[0];
}

const std::string& Json::text() const {
    require(kind == Kind::text, "a string");
    return characters;
}

std::size_t Json::size() const {
    require(isList() || isNull(), "a list");
    return items.size();
}

const Json& Json::operator[](std::size_t index) const {
    static const Json none;
    return index < size() ? items[index] : none;
}

const Json& Json::field(const char* key) const {
    std::size_t at = 0;
    while (at < size() && items[at].characters != key) at += 2;
    return (*this)[at + 1];
}

Json& Json::add(Json item) {
    items.push_back(std::move(item));
    return *this;
}

static const char ESCAPED[] = "\"\\\b\f\n\r\t";
static const char ESCAPES[] = "\"\\bfnrt";

// As JavaScript writes it, since digests are made from that.
void Json::write(std::string& out) const {
    char buffer[32];
    switch (kind) {
        case Kind::null: out += "null"; break;
        case Kind::boolean: out += whole ? "true" : "false"; break;
        case Kind::integer: out += std::to_string(whole); break;
        case Kind::real:
            std::snprintf(buffer, sizeof buffer, "%.15g", fraction);
            if (std::strtod(buffer, nullptr) != fraction) std::snprintf(buffer, sizeof buffer, "%.17g", fraction);
            out += buffer;
            break;
        case Kind::text:
            out += '"';
            for (unsigned char letter : characters) {
                const char* special = letter ? std::strchr(ESCAPED, letter) : nullptr;
                if (special) out += {'\\', ESCAPES[special - ESCAPED]};
                else if (letter >= ' ') out += static_cast<char>(letter);
                else out.append(buffer, std::snprintf(buffer, sizeof buffer, "\\u%04x", letter));
            }
            out += '"';
            break;
        case Kind::list:
            out += '[';
            for (const Json& item : items) {
                if (&item != items.data()) out += ',';
                item.write(out);
            }
            out += ']';
    }
}

std::string Json::dump() const {
    std::string out;
    write(out);
    return out;
}

namespace {

struct Parser {
    const char* at;

    [[noreturn]] void fail() const { throw BadValue("this is not JSON: " + std::string(at).substr(0, 20)); }

    bool take(const char* word) {
        at += std::strspn(at, " \t\r\n");
        const std::size_t length = std::strlen(word);
        if (std::strncmp(at, word, length) != 0) return false;
        at += length;
        return true;
    }

    // JavaScript escapes only control characters and lone surrogates in this way.
    void unicode(std::string& out) {
        unsigned code = 0;
        if (strnlen(at, 4) < 4 || std::sscanf(std::string(at, 4).c_str(), "%x", &code) != 1) fail();
        at += 4;
        if (code >= 0x800) out += {char(0xe0 | code >> 12), char(0x80 | (code >> 6 & 63))};
        else if (code >= 0x80) out += char(0xc0 | code >> 6);
        out += char(code < 0x80 ? code : 0x80 | (code & 63));
    }

    Json text() {
        std::string out;
        for (char letter; (letter = *at) != '"';) {
            if (!letter || (letter == '\\' && !at[1])) fail();
            at++;
            if (letter != '\\') out += letter;
            else if (const char* special = std::strchr(ESCAPES, letter = *at++)) out += ESCAPED[special - ESCAPES];
            else if (letter == 'u') unicode(out);
            else out += letter;
        }
        at++;
        return out;
    }

    Json list(const char* end) {
        Json made = Json::list();
        if (take(end)) return made;
        do made.add(value());
        while (take(",") || take(":"));
        if (!take(end)) fail();
        return made;
    }

    Json value() {
        if (take("[")) return list("]");
        if (take("\"")) return text();
        if (*at == '-' || (*at >= '0' && *at <= '9')) return number();
        if (take("{")) return list("}");
        if (take("true")) return true;
        if (take("false")) return false;
        if (!take("null")) fail();
        return {};
    }

    Json number() {
        char* end;
        errno = 0;
        const long long whole = std::strtoll(at, &end, 10);
        const bool isWhole = errno == 0 && *end != '.' && *end != 'e' && *end != 'E';
        Json made = isWhole ? Json(whole) : Json(std::strtod(at, &end));
        if (end == at) fail();
        at = end;
        return made;
    }
};

}  // namespace

Json Json::parse(const std::string& text) {
    Parser parser{text.c_str()};
    Json made = parser.value();
    if (parser.take("") && *parser.at) parser.fail();
    return made;
}

}  // namespace leetcode
