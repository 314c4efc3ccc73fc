// Policy.h - Components, and the rules about which may reach which.
//
// A component is a named set of files, and a chain is a run of includes that leads from a file of
// one component to a file of another. The configuration offers several kinds of rule, but most come
// down to bans on chains, so that one search serves them all.
#pragma once

#include "graph/IncludeGraph.h"
#include "support/Diagnostic.h"

namespace incmap {

using ComponentId = Id<struct Component>;

struct Component {
  std::string name;
  std::vector<std::string> files; // Path patterns, from the root.
  std::vector<std::string> names; // Base-name patterns, for maps that give no paths.
  unsigned line = 0;              // In the configuration.
  bool optional = false;          // Some checkouts lack it, so its patterns may match nothing.
};

/// `independent`, `forbid`, `layers` and `allow` all come down to these.
struct Ban {
  ComponentId from = noId;
  std::vector<ComponentId> to;
  /// Chains through these are that component's business, not this ban's.
  std::vector<ComponentId> stopAt = {};
};

/// Every field that is set must match.
struct Exception {
  std::vector<ComponentId> from;
  std::vector<ComponentId> to;
  std::vector<std::string> file; // Path patterns for the two ends of a directive.
  std::vector<std::string> target;
};

struct Rule {
  std::string name;
  Severity severity = Severity::Error;
  std::optional<Severity> latentSeverity = Severity::Warning; // Empty to leave latent chains out.
  std::string reason;
  bool direct = false;
  std::vector<Exception> exceptions;

  std::vector<Ban> bans;
  std::vector<ComponentId> acyclic;
  std::vector<std::string> headers;     // External headers, as patterns...
  std::vector<ComponentId> mayNameThem; // ...that only these may name; noId for unowned files.
};

struct Policy {
  std::string path; // Of the configuration, for messages.
  std::vector<std::string> ignore;
  IdVector<ComponentId, Component> components;
  std::vector<Rule> rules;

  /// The component whose pattern fits most closely; noId if none does.
  ComponentId ownerOf(std::string_view file) const;
  ComponentId ownerOfName(const std::string& baseName) const;
  const std::string& nameOf(ComponentId component) const;
};

/// Which component each file of a graph belongs to.
struct Ownership {
  IdVector<FileId, ComponentId> owner;
  FileSet ignored;
  /// Stands for files that a map does not tell apart. Empty for a compiled graph.
  FileSet unknown = {};
};

Ownership assignOwners(const IncludeGraph& graph, const Policy& policy);

/// Warns of each pattern that matches no file.
Diagnostics findIdlePatterns(const IncludeGraph& graph, const Policy& policy);

} // namespace incmap
