// RuleQueries.h - Turns rules into queries of reach, leaving out pairs that no chain could join.
#pragma once

#include "isolation/Policy.h"
#include "isolation/Reach.h"

namespace incmap {

struct RuleQuery {
  const Rule* rule = nullptr;
  ComponentId from = noId;
  ComponentId to = noId; // noId for an external header.
  std::string toName;
  Query query; // Refers to the graph, the policy and the ownership.
};

std::vector<RuleQuery> queriesOf(const IncludeGraph& graph, const Policy& policy,
                                 const Ownership& ownership);

} // namespace incmap
