// RuleQueries.h - Turns rules into queries of reach, leaving out pairs that no chain could join.
#pragma once

#include "isolation/Policy.h"
#include "isolation/Reach.h"

namespace incmap::inline isolation {

struct RuleQuery {
  const Rule* rule = nullptr;
  ComponentId from = noId;
  ComponentId to = noId; // noId for an external header, or for files in no component.
  std::string toName;
  Query query; // Refers to the graph, the policy and the ownership.
};

std::vector<RuleQuery> queriesOf(const IncludeGraph& graph, const Policy& policy,
                                 const Ownership& ownership);

/// Whether a ban forbids the one file to include the other, exceptions aside.
bool isBanned(FileId from, FileId to, const Policy& policy, const Ownership& ownership);

/// For each ban on a third-party component, the chains that end in a header which a build does not
/// find, and which no component claims.
std::vector<RuleQuery> queriesForMissingHeaders(const IncludeGraph& graph, const Policy& policy,
                                                const Ownership& ownership);

/// For Query::isForeign: the files outside the root, and those of third-party components.
std::function<bool(FileId)> foreignTest(const IncludeGraph& graph, const Policy& policy,
                                        const Ownership& ownership);

} // namespace incmap::inline isolation
