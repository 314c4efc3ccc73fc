#include "report/Console.h"

#include "support/Text.h"

#include <fmt/format.h>

namespace incmap::inline report {

std::string Console::painted(std::string_view text, std::string_view code) const {
  return options_.colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, printable(text))
                         : printable(text);
}

void Console::line(std::string_view text) {
  text_ += printable(text) + "\n";
}

void Console::heading(std::string_view text) {
  text_ += painted(text, "1") + "\n";
}

void Console::gap() {
  if (!text_.empty() && !text_.ends_with("\n\n"))
    text_ += '\n';
}

void Console::headline(std::string_view location, Severity severity, std::string_view message,
                       std::string_view tag) {
  constexpr std::array colours{"1;31", "1;35", "1;36"};
  text_ += fmt::format(
      "{} {} {}{}\n", painted(fmt::format("{}:", location.empty() ? "incmap" : location), "1"),
      painted(fmt::format("{}:", toString(severity)), colours[static_cast<size_t>(severity)]),
      printable(message), tag.empty() ? "" : painted(fmt::format(" [{}]", tag), "2"));
}

void Console::sourceLine(unsigned number, std::string_view text) {
  if (!text.empty())
    line(fmt::format("{:5} | {}", number, text));
}

void Console::diagnostics(const Diagnostics& all) {
  constexpr size_t most = 8;
  for (const Diagnostic& each : std::span(all).first(shown(all.size(), most))) {
    headline(locationOf(each.file, each.line), each.severity, each.message);
    if (options_.unfolded && each.details.size() > 3)
      for (const std::string& detail : each.details)
        line("  " + detail);
  }
  folded(all.size(), most, "more message");
}

void Console::folded(size_t total, size_t most, std::string_view noun, std::string_view indent) {
  if (const size_t hidden = total - shown(total, most); hidden > 0)
    line(fmt::format("{}... and {}; --all shows them", indent, counted(hidden, noun)));
}

} // namespace incmap::inline report
