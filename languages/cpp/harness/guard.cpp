#include "guard.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <mutex>

#include "faults.h"
#include "leetcode/convert.h"

namespace tdd_pair {
namespace {

// With room for the stack, and for what a sanitizer adds.
constexpr long MOST_MEGABYTES = 1400;
constexpr int WATCH_MS = 20;

// All of these are ready before any constructor runs.
FILE* requests;
int replies, nowhere, prints[2];
std::recursive_mutex sending;
long room;
std::atomic<double> deadlineMs;
std::atomic<bool> isWatching;
long startMegabytes;
pthread_t watcher;

double processMs() { return std::clock() * 1e3 / CLOCKS_PER_SEC; }

void relayPrints() {
    const std::lock_guard lock(sending);
    char buffer[65536];
    const long length = read(prints[0], buffer, sizeof buffer);
    if (length <= 0 || room <= 0) return;
    const std::string text(buffer, std::min(length, room));
    room -= text.size();
    send("{\"type\":\"output\",\"text\":" + Json(text).dump() + ",\"isCut\":" + Json(room <= 0).dump() + "}");
    if (room <= 0)
        for (int stream : {1, 2}) dup2(nowhere, stream);
}

void* watch(void*) {
    for (pollfd printed{prints[0], POLLIN, 0}; isWatching;) {
        if (poll(&printed, 1, WATCH_MS) > 0) relayPrints();
        // No reply can go out between the check and its report.
        const std::lock_guard lock(sending);
        if (const double deadline = deadlineMs; deadline > 0 && processMs() > deadline) endWith({""});
        if (peakMegabytes() > MOST_MEGABYTES) endWith({OUT_OF_MEMORY});
    }
    return nullptr;
}

void startWatching() {
    startMegabytes = 0;
    startMegabytes = peakMegabytes();
    isWatching = true;
    pthread_create(&watcher, nullptr, watch, nullptr);
}

}  // namespace

void endWith(const Fault& fault) {
    // It stays locked, so that nothing is sent after this.
    sending.lock();
    relayPrints();
    report(fault);
    _exit(REPORTED);
}

long peakMegabytes() {
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    usage.ru_maxrss /= 1024;
#endif
    return usage.ru_maxrss / 1024 - startMegabytes;
}

void takeOver() {
    static const std::ios_base::Init streams;
    requests = fdopen(dup(0), "r");
    replies = dup(1);
    nowhere = open("/dev/null", O_RDWR);
    if (pipe(prints) != 0) _exit(1);
    fcntl(prints[0], F_SETFL, O_NONBLOCK);
    for (int stream : {0, 1, 2}) dup2(nowhere, stream);
    const rlimit noCoreFile{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreFile);
    catchFaults();
    startWatching();
}

Json receive() {
    char* line = nullptr;
    std::size_t size = 0;
    const Json request = getline(&line, &size, requests) > 0 ? Json::parse(line) : Json();
    std::free(line);
    return request;
}

void send(const std::string& line) {
    const std::lock_guard lock(sending);
    const std::string whole = line + '\n';
    for (std::size_t sent = 0; sent < whole.size();) {
        const long count = write(replies, whole.data() + sent, whole.size() - sent);
        if (count < 0 && errno != EINTR && errno != EAGAIN) _exit(1);
        sent += std::max(count, 0L);
    }
}

void handOver(const char* program) {
    sending.lock();
    dup2(replies, 1);
    execl(program, program, nullptr);
    _exit(1);
}

void allowPrints(long characters) {
    flushPrints();
    const std::lock_guard lock(sending);
    room = characters;
    for (int stream : {1, 2}) dup2(room > 0 ? prints[1] : nowhere, stream);
    // What is wanted must not wait in a buffer, where a crash would lose it.
    static char buffer[65536];
    setvbuf(stdout, room > 0 ? nullptr : buffer, room > 0 ? _IONBF : _IOFBF, sizeof buffer);
    std::cout.setf(room > 0 ? std::ios::unitbuf : std::ios::fmtflags(), std::ios::unitbuf);
}

void flushPrints() {
    std::cout.flush();
    std::fflush(stdout);
    relayPrints();
}

void limitTime(double ms) { deadlineMs = ms > 0 ? processMs() + ms : 0; }

int inChild(void (*work)()) {
    // A child would inherit the locks of a running thread, but not the thread.
    if (isWatching.exchange(false)) pthread_join(watcher, nullptr);
    const pid_t child = fork();
    if (child < 0) endWith({"could not be started: the system has no room for another process", "", 0, true});
    if (child == 0) {
        static void (*given)();
        given = work;
        startWatching();
        leetcode::onDeepStack([] {
            catchFaults();
            given();
            _exit(REPORTED);
        });
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {}
    relayPrints();
    return status;
}

}  // namespace tdd_pair
