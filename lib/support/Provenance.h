// Provenance.h - What git tells of a finding: how a change bears on it, and who brought it in.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace incmap {

/// A finding today, against the same finding at the base of a change.
enum class Since : uint8_t { New, Worse, Same, Better };

constexpr std::string_view toString(Since since) {
  constexpr std::array names{"new", "worse", "same", "better"};
  return names[static_cast<size_t>(since)];
}

struct Commit {
  std::string hash;
  std::string date = {};
  std::string author = {};
  std::string subject = {};
};

inline std::string abbreviated(const std::string& hash) {
  constexpr size_t digits = 10;
  return hash.substr(0, digits);
}

inline std::string toString(const Commit& commit) {
  return abbreviated(commit.hash) + " (" + commit.date + ", " + commit.author +
         "): " + commit.subject;
}

struct Location {
  std::string file;
  unsigned line = 0; // 0 for the whole file.

  auto operator<=>(const Location&) const = default;
};

struct Provenance {
  // With --base:
  std::optional<Since> since;
  std::vector<std::string> differences = {}; // From the base, such as "34 -> 35 sources".
  std::vector<Location> edits = {};          // The lines of the change that made it new or worse.
  // With --blame:
  std::optional<Commit> commit = {};
  bool isUncommitted = false;

  /// Whether it was there, and no better, before the change.
  bool isOld() const { return since >= Since::Same; }
};

} // namespace incmap
