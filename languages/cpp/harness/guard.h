// Keeps a solution apart from the protocol, limits its time and memory, and turns its crashes into messages.
#ifndef TDD_PAIR_GUARD_H
#define TDD_PAIR_GUARD_H

#include <string>

#include "leetcode/json.h"

namespace tdd_pair {

using leetcode::Json;

struct Fault {
    // Continues a sentence about the code: "threw std::logic_error: ...". Empty if the time ran out.
    std::string what;
    // The innermost place in the files whose paths start with $TDD_PAIR_SOURCES, where that is known.
    std::string file = {};
    int line = 0;
    bool isUnjudged = false;
};

// The exit status of a process that has said all that there is to say about its end.
constexpr int REPORTED = 113;

// The program's own part: it sends the fault. The process ends after it.
void report(const Fault& fault);

// Takes standard input and output for the protocol. It must come before any of the solution's code.
void takeOver();
// Null at the end of the input.
Json receive();
void send(const std::string& line);

// Gives the protocol to another program, which takes the place of this one.
[[noreturn]] void handOver(const char* program);

// Passes on so many printed characters from now on, and drops the rest.
void allowPrints(long characters);
void flushPrints();
// Of CPU time from now on. 0 is no limit.
void limitTime(double ms);
// Finding a line takes longer than all the rest of a fault.
void findLines(bool isWanted);
long peakMegabytes();

// Runs `work` in a child process on a deep stack, and gives its status as `waitpid` does.
int inChild(void (*work)());

}  // namespace tdd_pair

#endif
