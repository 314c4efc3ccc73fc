// GraphBasics.h - The terms that published graphs and predicted ones have in common.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string_view>
#include <utility>

namespace incmap::inline doxygen {

/// Doxygen draws up to two graphs for a file: what it includes, and what includes it.
enum class Direction : uint8_t { Includes, IncludedBy };

inline constexpr std::array<Direction, 2> directions{Direction::Includes, Direction::IncludedBy};

constexpr std::string_view toString(Direction direction) {
  return direction == Direction::Includes ? "includes" : "included-by";
}

template <typename T>
struct ByDirection {
  T includes = {};
  T includedBy = {};

  T& operator[](Direction direction) {
    return direction == Direction::Includes ? includes : includedBy;
  }
  const T& operator[](Direction direction) const {
    return direction == Direction::Includes ? includes : includedBy;
  }
  bool operator==(const ByDirection&) const = default;
};

/// A place among the nodes of one graph. The root is at 0.
using NodeIndex = uint32_t;
constexpr NodeIndex noNode = std::numeric_limits<NodeIndex>::max();

/// Edges run as Doxygen draws them: in an included-by graph, from the included file.
using Edge = std::pair<NodeIndex, NodeIndex>;

/// A graph that would exceed these is cut off: Doxygen leaves out the nodes farthest from its root.
struct GraphLimits {
  static constexpr unsigned mostNodes = 10000; // The highest that Doxygen accepts.

  unsigned maxNodes = 50; // DOT_GRAPH_MAX_NODES
  unsigned maxDepth = 0;  // MAX_DOT_GRAPH_DEPTH; 0 for none.

  static constexpr GraphLimits none() { return {std::numeric_limits<unsigned>::max(), 0}; }
  /// A file and its direct neighbours, which is what a page's list of includes shows.
  static constexpr GraphLimits oneLevel() { return {none().maxNodes, 1}; }

  bool operator==(const GraphLimits&) const = default;
};

} // namespace incmap::inline doxygen
