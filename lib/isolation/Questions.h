// Questions.h - Turns rules into questions of reach, leaving out pairs that no chain could join.
#pragma once

#include "isolation/Policy.h"
#include "isolation/Reach.h"

namespace incmap {

struct RuleQuestion {
  const Rule* rule = nullptr;
  ComponentId from = noId;
  ComponentId to = noId; // noId for an external header.
  std::string toName;
  Query query; // Refers to the graph, the policy and the ownership.
};

std::vector<RuleQuestion> questionsOf(const IncludeGraph& graph, const Policy& policy,
                                      const Ownership& ownership);

} // namespace incmap
