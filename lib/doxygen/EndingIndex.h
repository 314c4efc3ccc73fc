// EndingIndex.h - Finds, among many paths, those that end with some text.
//
// Doxygen and its docs name a file by the end of its path. Trying each namesake in turn would be
// quadratic in a project that has a util.h in every folder. So the paths are sorted from their last
// character backwards, which puts all with one ending side by side.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

namespace incmap::inline doxygen {

template <typename Value>
class EndingIndex {
public:
  using Entries = std::vector<std::pair<std::string, Value>>;

  explicit EndingIndex(Entries entries = {}) {
    for (auto& [path, value] : entries)
      std::ranges::reverse(path);
    std::ranges::sort(entries);
    for (auto& [reversed, value] : entries) {
      reversed_.push_back(std::move(reversed));
      values_.push_back(std::move(value));
    }
  }

  /// As text, so "ib/a.h" finds lib/a.h.
  std::span<const Value> endingWith(std::string_view ending) const {
    return find(ending, ending.size());
  }
  std::span<const Value> equalTo(std::string_view path) const {
    return find(path, std::string_view::npos);
  }

private:
  std::span<const Value> find(std::string_view text, size_t compared) const {
    const std::string wanted(text.rbegin(), text.rend());
    const auto found =
        std::ranges::equal_range(reversed_, std::string_view(wanted), {},
                                 [&](std::string_view path) { return path.substr(0, compared); });
    return std::span(values_).subspan(static_cast<size_t>(found.begin() - reversed_.begin()),
                                      found.size());
  }

  std::vector<std::string> reversed_;
  std::vector<Value> values_;
};

} // namespace incmap::inline doxygen
