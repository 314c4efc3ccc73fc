// Release.h - A release of Doxygen. What it draws depends on this in many small ways.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace incmap {

struct DoxygenVersion {
  unsigned major = 1;
  unsigned minor = 9;
  unsigned patch = 4;

  auto operator<=>(const DoxygenVersion&) const = default;
  bool atLeast(unsigned minorNumber, unsigned patchNumber) const {
    return *this >= DoxygenVersion{1, minorNumber, patchNumber};
  }
  std::string str() const;
};

/// From the generator tag, the comment or the footer of an HTML page.
std::optional<DoxygenVersion> versionInPage(std::string_view html);

} // namespace incmap
