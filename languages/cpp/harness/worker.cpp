// The judge's worker: languages/common/worker-harness.ts states its protocol.
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "guard.h"
#include "leetcode/convert.h"

namespace tdd_pair {

Json answer(const Json& args);

namespace {

// Solutions seldom free their nodes. A process that has grown this much makes way for a new one.
constexpr long RENEWAL_MEGABYTES = 300;
// For building the arguments and printing the answer, which may run a solution's constructors.
constexpr double OWN_WORK_MS = 10'000;

double limitMs, startMs, usedMs;
bool isTimeOnly;

void begin(const Json& request) {
    if (request.isNull()) _exit(0);
    limitMs = request.field("limitMs").real();
    allowPrints(request.field("prints").integer());
}

void reply(const Json& answer) {
    limitTime(0);
    allowPrints(0);
    send("{\"answer\":" + answer.dump() + ",\"ms\":" + Json(usedMs).dump() + "}");
}

// Loading is the solution's static initializers, which run between this and `main`.
__attribute__((constructor(101))) void beginLoading() {
    takeOver();
    begin(receive());
    limitTime(limitMs);
}

void serve() {
    while (peakMegabytes() < RENEWAL_MEGABYTES) {
        const Json request = receive();
        begin(request);
        isTimeOnly = request.field("timeOnly").boolean();
        limitTime(OWN_WORK_MS);
        reply(answer(request.field("args")));
    }
}

}  // namespace

void startClock() {
    limitTime(limitMs);
    startMs = leetcode::cpuMs();
}

void stopClock() {
    usedMs = leetcode::cpuMs() - startMs;
    limitTime(OWN_WORK_MS);
}

bool wantsAnswer() { return !isTimeOnly; }

Json firstItems(const Json& items, std::size_t count) {
    Json first = Json::list();
    for (std::size_t at = 0; at < count && at < items.size(); at++) first.add(items[at]);
    return first;
}

void report(const Fault& fault) {
    if (fault.what.empty()) return send("{\"timedOut\":true}");
    const std::string text = fault.what + (fault.line > 0 ? " (line " + std::to_string(fault.line) + ")" : "");
    send("{\"fault\":" + Json(text).dump() + (fault.isUnjudged ? ",\"isUnjudged\":true}" : "}"));
}

}  // namespace tdd_pair

int main() {
    tdd_pair::reply({});
    for (;;) {
        const int status = tdd_pair::inChild(tdd_pair::serve);
        if (!WIFEXITED(status)) raise(SIGKILL);
        if (WEXITSTATUS(status) != tdd_pair::REPORTED) _exit(WEXITSTATUS(status));
    }
}
