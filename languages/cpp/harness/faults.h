#ifndef TDD_PAIR_FAULTS_H
#define TDD_PAIR_FAULTS_H

#include "guard.h"

namespace tdd_pair {

inline constexpr char OUT_OF_MEMORY[] = "ran out of memory";

// For the calling thread: each needs a stack of its own on which to report an overflow.
void catchFaults();
[[noreturn]] void endWith(const Fault& fault);

}  // namespace tdd_pair

#endif
