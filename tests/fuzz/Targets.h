// Targets.h - Each parser of ours as a function of raw bytes, for libFuzzer and for the tests that
// keep what it found. Refusing input with InputError is fine; anything else is a fault.
#pragma once

#include <string>
#include <string_view>

namespace incmap::test {

/// `target` is one of those that scripts/verify/fuzz lists. False if the input was refused.
bool feed(std::string_view target, const std::string& bytes);

} // namespace incmap::test
