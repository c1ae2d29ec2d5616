#define TDD_PAIR_INSTANCE template
#include TDD_PAIR_HEADER
