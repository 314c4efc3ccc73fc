// Policy.h - Components, and the rules about which may reach which.
//
// A component is a named set of files, and a chain is a run of includes that leads from a file of
// one component to a file of another. The configuration offers several kinds of rule, but most come
// down to bans on chains, so that one search serves them all.
#pragma once

#include "graph/IncludeGraph.h"
#include "isolation/ComponentSet.h"
#include "support/Severities.h"

#include <map>
#include <set>

namespace incmap::inline isolation {

struct Component {
  std::string name;
  std::vector<std::string> files; // Path patterns, from the root.
  std::vector<std::string> names; // Base-name patterns, for maps that give no paths.
  unsigned line = 0;              // In the configuration.
  bool optional = false;          // Some checkouts lack it, so its patterns may match nothing.
  /// For a member of a group: its folders. They are paths, and no character in them is a wildcard.
  std::vector<std::string> folders = {};
  /// For third-party headers: patterns for how includes spell them, or for their paths.
  std::vector<std::string> headers = {};
  Condition assumed = {}; // Holds whenever the component is built.

  /// Chains end in such a component, but no rule starts from one.
  bool isThirdParty() const { return !headers.empty(); }
};

/// A `folders` entry, which declares a component for each folder that it finds.
struct Group {
  std::string name;
  std::vector<std::string> patterns;
  std::vector<ComponentId> members;
  bool optional = false;
};

/// `independent`, `forbid`, `layers` and `allow` all come down to these.
struct Ban {
  ComponentId from = noId;
  ComponentSet to;
  /// Whether chains through another component are that one's business, not this ban's.
  bool stopsAtComponents = false;
  bool coversNewComponents = false; // As a list of what is allowed does.
};

/// Every field that is set must match.
struct Exception {
  /// Empty if not given. A group that has no members gives an empty list, which matches nothing.
  std::optional<std::vector<ComponentId>> from;
  std::optional<std::vector<ComponentId>> to;
  std::vector<std::string> file; // Path patterns for the two ends of a directive.
  std::vector<std::string> target;
  unsigned line = 0;

  bool coversPair(ComponentId start, ComponentId end) const;
  bool coversInclude(const IncludeGraph& graph, const Include& include) const;
};

/// One name in an `allow` list or in `only`. Bans do the work; this is kept to tell if it is used.
struct Permission {
  std::string user; // As written: a component or a group.
  std::vector<ComponentId> from;
  std::string used; // Empty for the rule's external headers.
  std::vector<ComponentId> to;
  unsigned line = 0;
};

struct Rule {
  std::string name;
  Severity severity = Severity::Error;
  Reporting latent = Severity::Warning;
  Reporting unbuilt = Severity::Error; // For a latent chain that has no condition.
  /// For a latent chain that a change brings in, if flags are known that compile it.
  Reporting newLatent = Severity::Error;
  std::string reason;
  bool direct = false;
  std::vector<Exception> exceptions;
  std::vector<Permission> permissions;
  std::set<std::string> subjects; // The components and groups that it is about, as written.
  unsigned line = 0;

  std::vector<Ban> bans;
  std::vector<ComponentId> acyclic;
  std::vector<std::string> headers;     // External headers, as patterns...
  std::vector<ComponentId> mayNameThem; // ...that only these may name; noId for unowned files.
};

struct Policy {
  std::string path; // Of the configuration, for messages.
  std::vector<std::string> ignore;
  IdVector<ComponentId, Component> components;
  std::vector<Group> groups;
  std::vector<Rule> rules;

  /// The component whose pattern fits most closely; noId if none does.
  ComponentId ownerOf(std::string_view file) const;
  ComponentId ownerOfName(const std::string& baseName) const;
  const std::string& nameOf(ComponentId component) const;
  bool isThirdParty(ComponentId component) const;
  bool hasThirdParty() const;
  /// The patterns by which components and exceptions know such headers. Empty without a component.
  std::vector<std::string> thirdPartyHeaders() const;
  /// Whether a file in or below the folder could belong to a component, whatever the folder holds.
  bool mayOwnFilesIn(std::string_view folder) const;
  bool ignoresFolder(std::string_view folder) const;
};

/// Which component each file of a graph belongs to.
struct Ownership {
  IdVector<FileId, ComponentId> owner;
  FileSet ignored;
  /// Stands for files that a map does not tell apart. Empty for a compiled graph.
  FileSet unknown = {};
  /// Third-party headers that were not found, by their spelling.
  std::map<Spelling, ComponentId> ownerOfMissing = {};

  ComponentId ownerOfTarget(const Include& include) const;
};

Ownership assignOwners(const IncludeGraph& graph, const Policy& policy);

/// The part of assignOwners() that gives third-party components their headers, whoever had them.
void assignThirdParty(const IncludeGraph& graph, const Policy& policy, Ownership& ownership);

/// The project's files that a path pattern matches.
std::vector<FileId> filesMatching(const IncludeGraph& graph, const std::string& pattern);

/// Whether a path pattern matches the header as it is spelled, or the file that it leads to.
bool namesHeader(const IncludeGraph& graph, const Include& include, const std::string& pattern);

/// Stands for any file in or below a folder: a pattern that matches this path takes all of them.
std::string anyFileIn(std::string_view folder);

} // namespace incmap::inline isolation
