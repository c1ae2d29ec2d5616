// What a test file is compiled with when tdd-pair runs it.
#include "leetcode.h"
// After leetcode.h, which it looks for.
#include "instances.h"

namespace tdd_pair {

using leetcode::Json;

int countAssertion();
void setInHook(bool isInHook);

// Time means nothing with sanitizers, so this starts the test again in the optimized program, if there is one.
double startTiming();

struct FixtureStart {
    FixtureStart() { setInHook(true); }
};

// For a run of the tests on several versions of the solution: the one whose turn it is, or that is being loaded.
extern int version;
int addVersion();

// For a run that shows the tests' inputs. `observe` gives a number for the object's later calls.
int observe(const Json& input);
void observeCall(int object, const char* method, const Json& args);
// The answer for this input in `answers`, a list of pairs. It throws if there is none.
Json standIn(const char* answers, const Json& input);
// The five values by which a statement gives two lists that may meet.
Json intersectionOf(ListNode* one, ListNode* other);

}  // namespace tdd_pair

#define cpuMs() tdd_pair::startTiming()

// GoogleTest tells nobody of an assertion that holds, but each one starts with this macro.
#undef GTEST_AMBIGUOUS_ELSE_BLOCKER_
#define GTEST_AMBIGUOUS_ELSE_BLOCKER_ switch (tdd_pair::countAssertion()) case 0: default:
#undef SUCCEED
#define SUCCEED() EXPECT_TRUE(true)

// Nor does it tell a fixture's failure from that of the test's body.
#undef TEST_F
#define TEST_F(Fixture, Name)                                                                  \
    struct Fixture##_##Name##_Body : tdd_pair::FixtureStart, Fixture {                         \
        void tddPairBody();                                                                    \
    };                                                                                         \
    GTEST_TEST_(Fixture, Name, Fixture##_##Name##_Body, testing::internal::GetTypeId<Fixture>()) { \
        tdd_pair::setInHook(false);                                                            \
        tddPairBody();                                                                         \
        tdd_pair::setInHook(true);                                                             \
    }                                                                                          \
    void Fixture##_##Name##_Body::tddPairBody()
