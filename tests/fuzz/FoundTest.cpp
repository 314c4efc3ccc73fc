// Fixed inputs for the fuzz targets. Whatever libFuzzer finds belongs here.
#include "Targets.h"

#include <gtest/gtest.h>

namespace incmap::test {
namespace {

TEST(Fuzz, EveryTargetCopesWithNoInput) {
  for (const char* target : {"map", "svg", "dot", "patch", "page", "doxyfile", "database", "config",
                             "baseline", "graph"})
    EXPECT_FALSE(feed(target, "")) << target;
  EXPECT_TRUE(feed("source", ""));
}

} // namespace
} // namespace incmap::test
