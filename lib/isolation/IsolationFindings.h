// IsolationFindings.h - What checking the rules found. An empty text or a line of 0 is unknown.
#pragma once

#include "support/Diagnostic.h"

#include <optional>

namespace incmap {

/// One directive.
struct Step {
  std::string file;
  unsigned line = 0;
  std::string spelling;
  std::string target;
  std::string condition;
};

/// The ways into a set of files through one directive.
struct NamedChain {
  Step entry;
  std::vector<Step> chain;      // A shortest one, ending in the entry. Empty if only maps tell.
  std::string condition;        // Of the whole chain.
  std::optional<bool> compiled; // Empty if only maps tell.
  std::vector<std::string> sources;
  std::vector<std::string> builds;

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
};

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
  size_t files = 0;
  size_t uncompiled = 0; // Files that no build reaches.
};

/// The directives in one component that name a file of another.
struct Dependency {
  std::string from;
  std::string to;
  size_t includes = 0;
  std::vector<Step> examples = {};
};

struct IsolationFindings {
  bool fromMaps = false;
  std::vector<std::string> rules;
  std::vector<Violation> violations;
  std::vector<BrokenPair> brokenPairs;
  std::vector<ComponentSummary> components;
  std::vector<Dependency> dependencies;
  Diagnostics diagnostics;
};

} // namespace incmap
