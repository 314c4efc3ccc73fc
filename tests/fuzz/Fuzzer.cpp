// One program for all targets; INCMAP_FUZZ_TARGET chooses.
#include "Targets.h"

#include <cstdint>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const char* const target =
      std::getenv("INCMAP_FUZZ_TARGET"); // NOLINT(concurrency-mt-unsafe)
  incmap::test::feed(target != nullptr ? target : "", {data, data + size});
  return 0;
}
