// Rules.h - The isolation half of check and audit.
#pragma once

#include "check/Report.h"
#include "graph/ChainJudge.h"
#include "project/PastState.h"

namespace incmap::inline check {

/// The violations, and all that could have hidden one. Report.h describes the fields.
struct RuleFindings {
  IsolationFindings isolation;
  std::vector<std::string> buildFolders;
  std::vector<std::string> unassigned;
  std::vector<Omission> passedOver;
  Diagnostics diagnostics;
};

/// The uncompiled includes that the rules need.
UncompiledRequest uncompiledFor(const Policy& policy);
/// Those that any rule would need, even if the policy has none yet.
UncompiledRequest uncompiledOfComponents(const Policy& policy);

RuleFindings checkRules(const ProjectSpec& project, const State& state, const StateGraph& found,
                        const Baseline& baseline, const Workers& workers);
Report withRuleFindings(Report report, RuleFindings findings);

/// A past state is only compared with today, so it needs no advice and no worst case.
struct PastFindings {
  IncludeGraph graph; // With the uncompiled includes.
  Ownership ownership;
  IsolationFindings isolation;
  Diagnostics gaps;
  IncludeGraph whole; // As in StateGraph.
};

/// Today's rules with the base's own diagrams, so that erasing an arrow in use is a change that
/// fails. A diagram that the base lacks or cannot read stays today's.
Policy policyAtBase(const ProjectSpec& project, const PastState& base);

PastFindings checkPastRules(const ProjectSpec& project, const Policy& policy, const PastState& past,
                            const Baseline& baseline, const Services& services);

/// Tells which latent chains are possible. It refers to its arguments, and finds the build folders
/// unless it is given them.
std::unique_ptr<ChainJudge> judgeFor(const Policy& policy, const IncludeGraph& graph,
                                     const Ownership& ownership, FileCache& files,
                                     std::optional<std::vector<std::string>> buildFolders = {});

} // namespace incmap::inline check
