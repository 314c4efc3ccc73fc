// Chart.h - What `graph` and `why` draw: files or components, and one arrow for all includes
// between two of them.
#pragma once

#include "isolation/IsolationFindings.h"
#include "project/State.h"

namespace incmap::inline check {

struct Chart {
  struct Arrow {
    size_t includes = 0;
    bool compiled = false;
    bool isBlamed = false; // A rule blames one of its includes.
    std::string label = {};
  };
  std::map<std::pair<std::string, std::string>, Arrow> arrows;
  std::set<std::string> nodes; // The ends of the arrows, and any that have none.

  Arrow& addInclude(const std::string& from, const std::string& to, bool isCompiled);
};

struct ChartRequest {
  std::string around = {}; // A file, folder or component; empty for the whole project.
  bool reverse = false;
  unsigned depth = 0;
  bool ofComponents = false;
  bool withExternal = false;
  std::vector<std::string> only = {}; // Components or groups.
  bool reduces = false;
  /// Whether a chain through files of no component is an arrow too, as a `diagram` rule expects.
  bool passesUnowned = false;
};

struct GraphView {
  StateGraph found;
  std::vector<IncludeId> includes; // Those that the request selects.
  Chart chart;
};

GraphView viewGraph(const ChartRequest& request, const ProjectSpec& project, const State& state,
                    const Services& services);

/// Each arrow has the lines of its includes for a label.
Chart chartOfChains(const std::vector<NamedChain>& chains);

/// Leaves out each arrow that a longer path implies, apart from those that are blamed. In a cycle,
/// the arrow with the fewest includes goes first.
Chart reduced(Chart chart);

} // namespace incmap::inline check
