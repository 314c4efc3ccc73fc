// IsolationFindings.h - What checking the rules found. An empty text or a line of 0 is unknown.
#pragma once

#include "graph/IncludeGraph.h"
#include "graph/Witness.h"
#include "support/Diagnostic.h"
#include "support/Provenance.h"
#include "support/SharedList.h"

#include <optional>
#include <set>

namespace incmap::inline isolation {

/// One directive.
struct Step {
  std::string file;
  unsigned line = 0;
  std::string spelling;
  std::string target;
  std::string condition;
  bool guessed = false; // Its target is.
};

/// The ways into a set of files through one directive.
struct NamedChain {
  Step entry;
  /// A shortest one. It ends in the entry, unless it goes on from there through third-party
  /// headers. Empty if only maps tell.
  std::vector<Step> chain;
  std::string condition;           // Of the whole chain.
  std::optional<bool> compiled;    // Empty if only maps tell.
  SharedList<std::string> sources; // Thousands of chains may have the same thousands.
  std::vector<std::string> builds;
  Witness witness = {};   // For a latent one.
  bool isUnbuilt = false; // It is latent only because no given build has its first file.

  bool isLatent() const { return compiled == false; }
};

struct Violation {
  std::string rule;
  std::string from;
  std::string to; // For an external header, the pattern that it matches.
  NamedChain path;
  Severity severity = Severity::Error;
  std::string reason;
  std::vector<std::string> cycle = {}; // For `acyclic`: the components from `to` back to `from`.
  std::optional<bool> documented = {}; // Empty without docs.
  bool baselined = false;
  Provenance provenance = {};
  bool isCycleLatent = false; // The way back needs a latent chain.
  /// If only a map without edges tells: the files from its root to the target, going by its order.
  std::vector<std::string> mapChain = {};
  bool isMapChainProven = false;
  bool isFileCycle = false; // Then `cycle` has files or stems, and the chain runs all round it.
  std::string remedy = {};  // If the rule suggests one.
  std::string excess = {};  // How it exceeds a `budget`, in words. It then has no `from` or `to`.

  /// The file that includes the target, going by that; empty if there is none.
  std::string includerInMap() const { return mapChain.size() > 1 ? mapChain.end()[-2] : ""; }
};

/// Something that is wrong with the diagram of a rule.
struct DiagramFault {
  enum class Kind : uint8_t { UnusedArrow, UnknownNode, MissingNode };

  Kind kind = Kind::UnusedArrow;
  std::string rule;
  std::string file;
  unsigned line = 0;
  std::string from;
  std::string to = {};
  std::string detail = {}; // For a missing node, an include of it.
  bool baselined = false;
  Provenance provenance = {};
};

constexpr std::string_view toString(DiagramFault::Kind kind) {
  constexpr std::array names{"unused-arrow", "unknown-node", "missing-node"};
  return names[static_cast<size_t>(kind)];
}

struct CutStep {
  Step step;
  size_t sources = 0;
  size_t frees = 0;
};

struct BrokenPair {
  std::string rule;
  std::string from;
  std::string to;
  bool compiled = true;
  bool minimal = true;
  std::vector<CutStep> cut = {};
};

struct ComponentSummary {
  std::string name;
  size_t uncompiled = 0;          // Files that no build reaches.
  std::vector<FileId> files = {}; // In the graph that was checked.
};

/// The directives in one component that name a file of another.
struct Dependency {
  std::string from;
  std::string to;
  Step first;
  std::vector<IncludeId> includes = {}; // In the graph that was checked.
};

/// That an `acyclic` rule finds one component reaching another, and does not blame it.
struct WantedDependency {
  std::string rule;
  std::string from;
  std::string to;

  auto operator<=>(const WantedDependency&) const = default;
};

/// The project's files that the rules do not cover in full. Each list is sorted.
struct Coverage {
  std::vector<std::string> unassigned;
  std::vector<std::string> uncompiled; // Those of components only.
  std::vector<std::string> ignored;
};

/// A violation that the build may have, though only something unseen would show it.
struct Suspicion {
  Violation violation;
  Diagnostic diagnostic;
};

struct IsolationFindings {
  bool fromMaps = false;
  std::vector<std::string> rules;
  std::vector<Violation> violations;
  std::vector<DiagramFault> diagrams;
  std::vector<BrokenPair> brokenPairs;
  std::vector<ComponentSummary> components;
  std::vector<Dependency> dependencies;
  Coverage coverage;

  // The rest is for the baseline.
  std::vector<Violation> unreported; // Latent, where the rule leaves those out.
  std::vector<Violation> impossible; // What the sources would hold if any conditions could hold.
  std::vector<Suspicion> suspicions;
  std::set<WantedDependency> wanted;
  std::set<std::string> absent; // Optional components that this checkout lacks.
};

} // namespace incmap::inline isolation
