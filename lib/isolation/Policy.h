// Policy.h - Components, and the rules about which may reach which.
//
// A component is a named set of files, and a chain is a run of includes that leads from a file of
// one component to a file of another. The configuration offers several kinds of rule, but most come
// down to bans on chains, so that one search serves them all.
//
// Components share no file. A set only selects files, so it may overlap anything. Sets take the ids
// after the last component's, and a rule may hold either kind of id wherever it says nothing else.
#pragma once

#include "diagram/Diagram.h"
#include "graph/IncludeGraph.h"
#include "isolation/ComponentSet.h"
#include "support/Error.h"
#include "support/Severities.h"

#include <llvm/ADT/STLFunctionalExtras.h>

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

/// A `folders` or `stems` entry, which declares a component for each folder or stem that it finds.
struct Group {
  std::string name;
  std::vector<std::string> patterns; // For the files that members have, or could come to have.
  std::vector<ComponentId> members;
  bool optional = false;
};

struct NamedSet {
  std::string name;               // Empty for the one that `private` stands for.
  std::vector<std::string> files; // Path patterns, which add to the components' files or exclude.
  std::vector<ComponentId> components = {};
  unsigned line = 0;
  bool optional = false;
};

/// Every rule but `acyclic`, `external` and `budget` comes down to these.
struct Ban {
  ComponentId from = noId; // noId for the files in no component.
  ComponentSet to;
  /// Chains through these components are their business, not this ban's.
  std::optional<ComponentSet> stops = {};
  bool coversNewComponents = false;     // As a list of what is allowed does.
  std::vector<ComponentId> spared = {}; // Sets, whose files it permits and stops at.
  ComponentId only = noId;              // If this is a set, it forbids only that set's files.
};

struct Ownership;

/// Every field that is set must match.
struct Exception {
  /// Empty if not given. A group that has no members gives an empty list, which matches nothing.
  std::optional<std::vector<ComponentId>> from;
  std::optional<std::vector<ComponentId>> to;
  std::vector<std::string> file; // Path patterns for the two ends of a directive.
  std::vector<std::string> target;
  unsigned line = 0;

  bool coversPair(ComponentId start, ComponentId end) const;
  /// Whether it takes the directive out of the chains from `start` to `end`. Where a set overlaps
  /// one of those, the directive's own file and target decide.
  bool covers(ComponentId start, ComponentId end, const Include& include, const IncludeGraph& graph,
              const Ownership& ownership) const;
};

/// One name in an `allow` list or in `only`. Bans do the work; this is kept to tell if it is used.
struct Permission {
  std::string user; // As written: a component or a group.
  std::vector<ComponentId> from;
  std::string used; // Empty for the rule's external headers.
  std::vector<ComponentId> to;
  unsigned line = 0;
};

/// What an `acyclic` rule finds cycles between.
enum class Between : uint8_t { Components, Files, Stems };

/// The picture that a `diagram` or `links` rule names. Diagrams.h makes bans of it.
struct RuleDiagram {
  bool isLinks = false;
  std::string file; // From the root.
  std::string heading = {};
  bool transitive = false;
  bool reversed = false;
  /// What a node's id or label stands for: the rule's `nodes`, and else each name of the policy.
  std::map<std::string, std::vector<ComponentId>> givenNodes = {};
  std::map<std::string, std::vector<ComponentId>> names = {};

  Diagram read = {};
  std::vector<std::vector<ComponentId>> standsFor = {}; // For each node; empty for an unknown one.
  /// Why it could not be read. Only a check of the rules throws this, as other commands need no
  /// diagram, and one of them may be about to write it.
  std::optional<InputError> error = {};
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
  Between between = Between::Components;
  std::vector<std::string> headers; // External headers, as patterns...
  std::vector<ComponentId> barred;  // ...that these may not name; noId for unowned files...
  std::vector<ComponentId> exempt;  // ...but for the files of these sets.
  std::optional<RuleDiagram> diagram;
  std::optional<double> growth; // Of a `budget`: the percentage that a change may add to the input.
};

struct Policy {
  std::string path; // Of the configuration, for messages.
  std::vector<std::string> ignore;
  IdVector<ComponentId, Component> components;
  std::vector<Group> groups;
  std::vector<NamedSet> sets;
  std::vector<Rule> rules;

  ComponentId idOfSet(size_t index) const { return ComponentId(components.size() + index); }
  /// Null for a component.
  const NamedSet* setOf(ComponentId id) const;
  /// The component whose pattern fits most closely; noId if none does.
  ComponentId ownerOf(std::string_view file) const;
  ComponentId ownerOfName(const std::string& baseName) const;
  /// A component, a set, or the members of a group. Empty for any other name.
  std::vector<ComponentId> idsNamed(std::string_view name) const;
  const std::string& nameOf(ComponentId component) const;
  bool isThirdParty(ComponentId component) const;
  /// Also true of a set that has such a component.
  bool holdsThirdParty(ComponentId id) const;
  bool hasThirdParty() const;
  /// Whether a rule may bind the file, or a file in or below the folder, although it has no
  /// component.
  bool bindsUnowned(std::string_view place) const;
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

  struct Selected {
    FileSet files;
    std::vector<ComponentId> components;
  };
  std::map<ComponentId, Selected> sets = {};

  ComponentId ownerOfTarget(const Include& include) const;
  bool isSet(ComponentId id) const { return sets.contains(id); }
  /// Whether the component or the set has the file. noId has those in no component.
  bool holds(ComponentId id, FileId file) const;
  bool holdsTarget(ComponentId id, const Include& include) const;
  std::vector<FileId> filesOf(ComponentId id) const;
};

Ownership assignOwners(const IncludeGraph& graph, const Policy& policy);

/// The last part of assignOwners(). `pathOf` gives the path that patterns are to match.
void assignSets(const Policy& policy, llvm::function_ref<std::string_view(FileId)> pathOf,
                Ownership& ownership);

/// The part of assignOwners() that gives third-party components their headers, whoever had them.
void assignThirdParty(const IncludeGraph& graph, const Policy& policy, Ownership& ownership);

/// The project's files that a path pattern matches, with or without its `!`.
std::vector<FileId> filesMatching(const IncludeGraph& graph, const std::string& pattern);

/// Whether a path pattern matches the header as it is spelled, or the file that it leads to.
bool namesHeader(const IncludeGraph& graph, const Include& include, const std::string& pattern);

/// The includes by which chains from these files first enter each other component, directly or
/// through files of no component. `allow` and a diagram count these.
std::vector<IncludeId> entriesFrom(const std::vector<FileId>& files, const IncludeGraph& graph,
                                   const Ownership& ownership);

} // namespace incmap::inline isolation
