// A crash or an overflow of the stack ends only the work that had it.
#include "cut/parse/Shelter.h"

#include <clang/Basic/Stack.h>
#include <gmock/gmock.h>

#include <csignal>

namespace incmap::test {
namespace {

using testing::HasSubstr;
using testing::Optional;

/// Takes 128 KiB for each level, and asks Clang for room as its parser does.
void descend(unsigned levels) {
  auto* frame = static_cast<volatile char*>(__builtin_alloca(size_t{1} << 17));
  *frame = 0;
  if (levels > 0)
    clang::runWithSufficientStackSpace([] { ADD_FAILURE() << "Clang left the stack"; },
                                       [&] { descend(levels - 1); });
  *frame = 1;
}

TEST(Shelter, NamesTheLimitWhenTheStackOverflows) {
  EXPECT_THAT(runSheltered([] { descend(10'000); }), Optional(HasSubstr("limit of 128 MiB")));
  EXPECT_EQ(runSheltered([] { descend(500); }), std::nullopt);
}

TEST(Shelter, TellsACrashFromAnOverflow) {
  EXPECT_THAT(runSheltered([] { EXPECT_EQ(std::raise(SIGSEGV), 0); }),
              Optional(HasSubstr("crashed")));
}

} // namespace
} // namespace incmap::test
