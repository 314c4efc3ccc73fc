// FoundDiagrams.h - Finds the diagrams in a project's documents that could serve as a rule.
#pragma once

#include "draft/Survey.h"

namespace incmap::inline draft {

struct FoundDiagram {
  std::string place; // As a `diagram` rule takes it.
  size_t nodes = 0;
  size_t known = 0; // Nodes that have a component's name.
};

/// A few at most, those that name the most components first. If none names two, there is just one.
std::vector<FoundDiagram> findDiagrams(const std::vector<std::string>& components,
                                       const Survey& survey, const std::string& root,
                                       const SourceTree& tree);

} // namespace incmap::inline draft
