// For tests that are run by hand. A `main` in the test file takes its place.
#include <gtest/gtest.h>

#include "convert.h"

__attribute__((weak)) int main(int argc, char** argv) {
    static int status;
    testing::InitGoogleTest(&argc, argv);
    leetcode::onDeepStack([] { status = RUN_ALL_TESTS(); });
    return status;
}
