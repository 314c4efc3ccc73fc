// Process.h - Finds a program, and runs one for a short answer. ChildProcess.h is for longer work.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace incmap {

struct ProcessOutput {
  std::string out;
  std::string err;
};

/// Looks a bare name up on PATH. Runs nothing.
std::optional<std::string> findProgram(const std::string& name);

/// No shell is involved. Empty if the program fails or takes over a minute.
std::optional<ProcessOutput> runProgram(const std::vector<std::string>& arguments,
                                        std::string_view input);

} // namespace incmap
