// Why.h - The chains from one file, folder or component to another.
#pragma once

#include "isolation/Chains.h"
#include "project/State.h"

namespace incmap::inline check {

struct WhyFindings {
  std::vector<NamedChain> chains;
  Diagnostics diagnostics;
};

WhyFindings findWhy(const std::string& from, const std::string& to, const ProjectSpec& project,
                    const State& state, const Services& services);

} // namespace incmap::inline check
