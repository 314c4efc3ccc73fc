// Error.h - The one exception type: input that incmap cannot use.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace incmap {

/// what() gives the cause and the remedy. Never throw one through Clang's frames.
class InputError : public std::runtime_error {
public:
  InputError(std::string path, unsigned lineNumber, const std::string& message)
      : std::runtime_error(message), file(std::move(path)), line(lineNumber) {}

  std::string file; // Empty for wrong usage.
  unsigned line;    // 1-based; 0 if the whole file is at fault.
};

template <typename... Args>
[[noreturn]] void failAt(const std::string& file, unsigned line, fmt::format_string<Args...> format,
                         Args&&... args) {
  throw InputError(file, line, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
[[noreturn]] void fail(const std::string& file, fmt::format_string<Args...> format,
                       Args&&... args) {
  failAt(file, 0, format, std::forward<Args>(args)...);
}

} // namespace incmap
