// Words each way in which C++ code can fail: an exception, a signal, a sanitizer's finding, a library's assertion.
#include "faults.h"

#include <cxxabi.h>
#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <typeinfo>

namespace tdd_pair {
namespace {

using std::string;

constexpr int MOST_FRAMES = 48;
constexpr std::size_t SIGNAL_STACK_BYTES = 1 << 20;
bool findsLines = true;
thread_local std::uintptr_t stackTop;

// The sanitizers' functions are there only in a program that is linked with them.
template <class Function>
Function* sanitizers(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
}

bool isInSources(const char* path) {
    const char* sources = std::getenv("TDD_PAIR_SOURCES");
    return sources && std::strncmp(path, sources, std::strlen(sources)) == 0;
}

[[noreturn]] void endHere(const string& what, bool isUnjudged = false) {
    limitTime(0);
    const auto symbolize = sanitizers<void(void*, const char*, char*, std::size_t)>("__sanitizer_symbolize_pc");
    void* frames[MOST_FRAMES];
    const int count = symbolize && findsLines ? backtrace(frames, MOST_FRAMES) : 0;
    Dl_info own, other;
    dladdr(&findsLines, &own);
    for (int at = 0; at < count; at++) {
        // Reading the shared libraries' debug information would take long.
        if (!dladdr(frames[at], &other) || other.dli_fbase != own.dli_fbase) continue;
        char place[4096] = "";
        symbolize(frames[at], "%l %s", place, sizeof place);
        const char* path = std::strchr(place, ' ');
        if (path && isInSources(path + 1)) endWith({what, path + 1, std::atoi(place), isUnjudged});
    }
    endWith({what, "", 0, isUnjudged});
}

string thrownType() {
    const char* name = abi::__cxa_current_exception_type()->name();
    const char* plain = abi::__cxa_demangle(name, nullptr, nullptr, nullptr);
    return plain ? plain : name;
}

// Nothing catches what a solution throws, so the stack is still that of the `throw`.
[[noreturn]] void onTerminate() {
    if (!std::current_exception()) endHere("called std::terminate");
    string what;
    bool isUnjudged = false;
    try {
        throw;
    } catch (const leetcode::WrongKind& error) {
        what = string("declares a type that does not fit the input: ") + error.what();
        isUnjudged = true;
    } catch (const leetcode::BadValue& error) {
        what = string("failed: ") + error.what();
    } catch (const std::bad_alloc&) {
        what = OUT_OF_MEMORY;
    } catch (const std::exception& error) {
        what = "threw " + thrownType() + ": " + error.what();
    } catch (const char* text) {
        what = string("threw ") + text;
    } catch (const string& text) {
        what = "threw " + text;
    } catch (...) {
        what = "threw a value of type " + thrownType();
    }
    endHere(what, isUnjudged);
}

void onSignal(int number, siginfo_t* info, void*) {
    const auto address = reinterpret_cast<std::uintptr_t>(info->si_addr);
    if (number == SIGABRT) endHere("aborted, as a failed assert does");
    if (number == SIGFPE) endHere("divided by zero");
    if (number == SIGILL || number == SIGTRAP)
        endHere("reached the end of a function without returning a value, or did something else that is undefined");
    if (address < stackTop && stackTop - address < (512u << 20)) endHere("overflowed the stack");
    endHere(address < 4096 && info->si_code == SEGV_MAPERR ? "used a null pointer" : "used an invalid address");
}

}  // namespace

void findLines(bool isWanted) { findsLines = isWanted; }

void catchFaults() {
    stackTop = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    stack_t stack{};
    stack.ss_sp = std::malloc(SIGNAL_STACK_BYTES);
    stack.ss_size = SIGNAL_STACK_BYTES;
    sigaltstack(&stack, nullptr);
    struct sigaction action {};
    action.sa_sigaction = onSignal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) sigaction(number, &action, nullptr);
    std::set_terminate(onTerminate);
}

// The sanitizers call these two before they print a report.
extern "C" void __asan_on_error() {
    allowPrints(0);
    const string kind = sanitizers<const char*()>("__asan_get_report_description")();
    if (kind == "allocation-size-too-big" || kind == "out-of-memory") endHere(OUT_OF_MEMORY);
    endHere("used memory that is not its own (AddressSanitizer: " + kind + ")");
}

extern "C" void __ubsan_on_report() {
    const char *kind, *message, *file;
    unsigned line, column;
    char* address;
    using Data = void(const char**, const char**, const char**, unsigned*, unsigned*, char**);
    sanitizers<Data>("__ubsan_get_current_report_data")(&kind, &message, &file, &line, &column, &address);
    const string what = string("has undefined behavior: ") + message;
    if (isInSources(file)) endWith({what, file, static_cast<int>(line)});
    endHere(what);
}

}  // namespace tdd_pair

#if defined(__GLIBCXX__) && _GLIBCXX_RELEASE >= 12
// In place of libstdc++'s own, which would only print and abort.
namespace std {
void __glibcxx_assert_fail(const char*, int, const char* function, const char* condition) noexcept {
    const string check = condition ? condition : "";
    const bool isIndex = function && std::strstr(function, "operator[]");
    const bool isEmpty = check.find("empty()") != string::npos;
    tdd_pair::endHere(isIndex   ? "used an index that is out of range"
                      : isEmpty ? "took an element from an empty container"
                                : "broke a precondition of the standard library: " + check);
}
}  // namespace std
#endif
