// DocsFindings.h - What checking the docs found. Paths are relative to the root where they can be.
#pragma once

#include "doxygen/output/PublishedGraph.h"
#include "support/Diagnostic.h"
#include "support/Provenance.h"

#include <functional>
#include <map>
#include <set>

namespace incmap::inline freshness {

enum class Verdict : uint8_t { Fresh, Stale, Orphaned, Missing, Unverified };

constexpr std::array verdictNames{"fresh", "stale", "orphaned", "missing", "unverified"};
constexpr std::string_view toString(Verdict verdict) {
  return verdictNames[static_cast<size_t>(verdict)];
}

/// The nodes on one side alone. Each is a path, or a spelling if it is unlinked, or empty if the
/// evidence gives it no name.
struct NodeDifference {
  std::vector<std::string> onlyPublished;
  std::vector<std::string> onlyExpected;
};

/// What changed in one graph, with the way to it from the root, as trees. The first is the root's;
/// any other starts with a node whose place the docs do not tell.
struct Picture {
  enum class State : uint8_t { Same, Added, Removed };

  struct Node {
    std::string name; // It recurs, as a leaf, for each further changed edge that leads to it.
    State state = State::Same;
    std::optional<size_t> parent = {}; // An earlier index.
    State edge = State::Same;          // From the parent.
    bool isByLimit = false;            // It came or went, but without `limits` both sides have it.
  };

  std::vector<Node> nodes;
  GraphLimits limits = {};
};

struct GraphVerdict {
  std::string path; // Of the map or page; for a missing graph, where it would be.
  std::string file;
  Direction kind = Direction::Includes;
  Verdict verdict = Verdict::Fresh;
  Evidence evidence = Evidence::Edges;
  std::string reason;
  std::string page;                // The file's Doxygen page, if the docs have one.
  std::vector<size_t> causes = {}; // Indices; at least one if it is out of date.
  bool baselined = false;          // All of its causes are.
  bool isPage = false;             // It is about a page's list of includes.
  NodeDifference nodes = {};       // If it is stale.
  bool lacksInput =
      false;            // It is unverified, as this checkout lacks a file that it was drawn from.
  Picture picture = {}; // If it is out of date, and pictures were asked for.

  bool isOutOfDate() const { return verdict != Verdict::Fresh && verdict != Verdict::Unverified; }
};

enum class Change : uint8_t {
  Added,
  Removed,
  Relinked, // The same directive now leads to another file.
  NewFile,
  DeletedFile,
  Renamed,  // The file's page has another name: it moved, or its namesakes or its \file changed.
  Changed,  // Its graph differs, and the evidence does not tell how.
  Leftover, // Old output that Doxygen did not delete.
  Absent,   // Output that was lost from the folder.
};

constexpr std::string_view toString(Change change) {
  constexpr std::array names{"added",   "removed", "relinked", "new-file", "deleted-file",
                             "renamed", "changed", "leftover", "absent"};
  return names[static_cast<size_t>(change)];
}

struct Cause {
  std::string file;
  unsigned line = 0; // 0 if unknown, as for a directive that is gone.
  Change change = Change::Changed;
  std::string spelling = {};
  std::string target = {};
  bool isLikely = false; // It would explain the graphs, but they do not prove it.
  /// The root of the smallest graph that it explains. A baseline may know it as a change of that.
  std::string firstSeenIn = {};
  /// For a Leftover, the further files whose leftovers it stands for.
  std::vector<std::string> otherFiles = {};
  /// If the docs do not tell which include it is: a hash of today's graph, which tells this change
  /// from a later one.
  std::string digest = {};
  size_t graphs = 0;
  bool baselined = false;
  Provenance provenance = {};

  /// The header that an edited include names; empty if the cause is a whole file.
  const std::string& included() const { return target.empty() ? spelling : target; }
};

/// Current docs that mislead, because Doxygen and the compiler disagree.
struct Divergence {
  enum class Kind : uint8_t { WrongTarget, Unlinked, Hidden, NotCompiled };

  std::string file;
  unsigned line = 0;
  Kind kind = Kind::Hidden;
  std::string spelling;
  std::string reason;
  std::string remedy;

  auto operator<=>(const Divergence&) const = default;
};

constexpr std::string_view toString(Divergence::Kind kind) {
  constexpr std::array names{"wrong-target", "unlinked", "hidden", "not-compiled"};
  return names[static_cast<size_t>(kind)];
}

/// Returns those of the base names that no file has had in any commit. May be null.
using FindNeverTracked = std::function<std::set<std::string>(const std::set<std::string>& names)>;

/// What would draw a set of docs again.
enum class Redrawing : uint8_t {
  Refresh,
  RefreshOnceConfigured, // Its Doxyfile is a template.
  ByHand,                // It has no Doxyfile, or is not a whole folder.
};

/// What one set of docs was checked against.
struct DocsBasis {
  std::string docs;
  std::string doxyfile; // Empty if there is none.
  std::string runFolder;
  std::string version; // Empty if no page states it.
  bool pagesOnly = false;
  /// The poorest among its graphs, if it has no file pages to make up for them.
  std::optional<Evidence> onlyEvidence = {};
  Redrawing redrawing = Redrawing::Refresh;
  std::string confirmedBy = {}; // The release of the Doxygen that was run; empty if none was.
  std::optional<Commit> matchedCommit = {}; // With --blame: the newest at which they are fresh.
};

/// Each an includer, and the file or else the spelling that it includes.
using PublishedIncludes = std::set<std::pair<std::string, std::string>>;

/// The files that the checked docs are about.
struct DocsScope {
  std::set<std::string> inWholeDocs;
  std::set<std::string> inPartialDocs; // Some graphs out of a folder, which may not show an edit.
  std::set<std::string> folders;       // Where a file that is gone would have been an input.
};

struct DocsFindings {
  DocsScope scope;
  std::vector<DocsBasis> bases;
  std::vector<GraphVerdict> graphs;
  std::vector<Cause> causes;
  std::vector<Divergence> divergences;
  PublishedIncludes publishedIncludes;
  Diagnostics diagnostics;
};

} // namespace incmap::inline freshness
