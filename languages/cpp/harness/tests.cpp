// Runs each GoogleTest test in a process of its own, and sends the events that languages/cpp/test-events.ts reads.
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "guard.h"
#include "tdd_pair_tests.h"

namespace tdd_pair {

int version = 0;

namespace {

constexpr long MOST_PRINTED = 2000;
// For one test. A test of many random inputs needs no more to be judged.
constexpr long MOST_OBSERVED_CHARACTERS = 8'000'000;
constexpr int MOST_INPUTS = 200;
constexpr double LOAD_MS = 4000;
// A mutant may take this much longer than the solution.
constexpr double MUTANT_TIMES = 10, MUTANT_MARGIN_MS = 150;

int versions, assertions, inputs;
long observedCharacters;
bool isInHook;
double limitMs;
const testing::TestInfo* current;
size_t place;
// From `startTiming`: the version, the place and the time limit of the one test to run.
constexpr char ONE_TEST[] = "TDD_PAIR_ONE_TEST";

void tell(const char* event, const vector<Json>& values) {
    send(string("{\"event\":\"") + event + "\",\"values\":" + listOf(values).dump() + "}");
}

struct Listener : testing::EmptyTestEventListener {
    void OnTestPartResult(const testing::TestPartResult& result) override {
        if (!result.failed()) return;
        tell("failure", {result.summary(), result.file_name() ? result.file_name() : "", result.line_number(), isInHook});
        // The first failure says it all, and what follows it often crashes.
        flushPrints();
        _exit(REPORTED);
    }
};

void runCurrent() {
    testing::GTEST_FLAG(filter) = string(current->test_suite_name()) + "." + current->name();
    allowPrints(versions > 0 ? 0 : MOST_PRINTED);
    limitTime(limitMs);
    const bool hasPassed = RUN_ALL_TESTS() == 0;
    flushPrints();
    tell("ended", {!current->should_run() || current->result()->Skipped(), assertions});
    // Only for a pass does the parent go on with this version.
    if (hasPassed) _exit(REPORTED + 1);
}

double childrenMs() {
    rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 + (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

vector<const testing::TestInfo*> testsAsWritten() {
    const testing::UnitTest& all = *testing::UnitTest::GetInstance();
    multimap<int, const testing::TestInfo*> byLine;
    for (int suite = 0; suite < all.total_test_suite_count(); suite++)
        for (int index = 0; index < all.GetTestSuite(suite)->total_test_count(); index++) {
            const testing::TestInfo* test = all.GetTestSuite(suite)->GetTestInfo(index);
            byLine.emplace(test->line(), test);
        }
    vector<const testing::TestInfo*> tests;
    for (const auto& entry : byLine) tests.push_back(entry.second);
    return tests;
}

__attribute__((constructor(101))) void beginLoading() {
    takeOver();
    if (getenv(ONE_TEST)) return;
    receive();
    allowPrints(MOST_PRINTED);
}

bool hasRoomFor(const Json& observed) {
    observedCharacters += observed.dump().size();
    return observedCharacters <= MOST_OBSERVED_CHARACTERS;
}

[[noreturn]] void runOne(const Json& which) {
    version = which[0].as<int>();
    current = testsAsWritten().at(which[1].as<int>());
    limitMs = which[2].real();
    const int status = inChild(runCurrent);
    if (!WIFEXITED(status)) raise(SIGKILL);
    _exit(WEXITSTATUS(status));
}

void runAll() {
    allowPrints(0);
    limitTime(0);
    if (const char* which = getenv(ONE_TEST)) runOne(Json::parse(which));
    const vector<const testing::TestInfo*> tests = testsAsWritten();
    Json names = Json::list();
    for (const testing::TestInfo* test : tests) names.add(test->name());
    tell("listed", {names, versions});
    vector<double> usualMs;
    for (version = 0; version < max(versions, 1); version++)
        for (place = 0; place < tests.size(); place++) {
            current = tests[place];
            limitMs = version > 0 && place < usualMs.size() ? MUTANT_TIMES * usualMs[place] + MUTANT_MARGIN_MS : 0;
            tell("started", {version, static_cast<int>(place)});
            const double before = childrenMs();
            const int status = inChild(runCurrent);
            if (version == 0) usualMs.push_back(childrenMs() - before);
            tell("exited", {WIFEXITED(status) ? Json(WEXITSTATUS(status)) : Json()});
            if (versions == 0 || (WIFEXITED(status) && WEXITSTATUS(status) == REPORTED + 1)) continue;
            if (version == 0) return;
            break;
        }
}

}  // namespace

int countAssertion() {
    assertions++;
    return 0;
}

double startTiming() {
    const char* optimized = getenv("TDD_PAIR_OPTIMIZED");
    if (!optimized || !current || getenv(ONE_TEST)) return (leetcode::cpuMs)();
    setenv(ONE_TEST, listOf({version, static_cast<int>(place), limitMs}).dump().c_str(), 1);
    tell("started", {version, static_cast<int>(place)});
    handOver(optimized);
}

void setInHook(bool value) { isInHook = value; }

int addVersion() {
    findLines(false);
    limitTime(LOAD_MS);
    return version = versions++;
}

int observe(const Json& input) {
    if (inputs >= MOST_INPUTS || !hasRoomFor(input)) return -1;
    tell("input", {input});
    return inputs++;
}

void observeCall(int object, const char* method, const Json& args) {
    if (object >= 0 && hasRoomFor(args)) tell("call", {object, method, args});
}

Json standIn(const char* answers, const Json& input) {
    const Json pairs = Json::parse(answers);
    const string wanted = input.dump();
    for (size_t at = 0; at < pairs.size(); at++)
        if (pairs[at][0].dump() == wanted) return pairs[at][1];
    findLines(false);
    throw runtime_error("The oracle has no answer for this input");
}

Json intersectionOf(ListNode* one, ListNode* other) {
    const Json values = jsonOf(one), otherValues = jsonOf(other);
    long skip = 0, otherSkip = 0;
    for (; values.size() - skip > otherValues.size(); skip++) one = one->next;
    for (; otherValues.size() - otherSkip > values.size(); otherSkip++) other = other->next;
    for (; one != other; skip++, otherSkip++) one = one->next, other = other->next;
    return listOf({one ? one->val : 0, values, otherValues, skip, otherSkip});
}

void report(const Fault& fault) { tell("fault", {fault.what, fault.file, fault.line, isInHook, version}); }

}  // namespace tdd_pair

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    testing::GTEST_FLAG(catch_exceptions) = false;
    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new tdd_pair::Listener);
    tdd_pair::runAll();
    tdd_pair::tell("finished", {});
    _exit(0);
}
