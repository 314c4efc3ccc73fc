// Console.h - Builds terminal text in the compiler's style. Users' text cannot steer the terminal.
#pragma once

#include "report/Findings.h"
#include "report/formats/Writers.h"

namespace incmap::inline report {

class Console {
public:
  explicit Console(const WriteOptions& options) : options_(options) {}

  void line(std::string_view text = "");
  void heading(std::string_view text);
  /// One blank line, unless the text is empty or ends in one.
  void gap();
  /// "file:line: error: message [tag]"
  void headline(std::string_view location, Severity severity, std::string_view message,
                std::string_view tag = "");
  void sourceLine(unsigned number, std::string_view text);
  void diagnostics(const Diagnostics& all);

  /// How many items of a list to show.
  size_t shown(size_t total, size_t most) const {
    return options_.unfolded || total <= most + 1 ? total : most;
  }
  /// Says what shown() left out, if anything.
  void folded(size_t total, size_t most, std::string_view noun, std::string_view indent = "");

  const std::string& text() const { return text_; }

private:
  std::string painted(std::string_view text, std::string_view code) const;

  const WriteOptions& options_;
  std::string text_;
};

} // namespace incmap::inline report
