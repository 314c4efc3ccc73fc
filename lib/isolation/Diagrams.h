// Diagrams.h - A picture as the rule: one that people drew, or the links that CMake wrote.
//
// Arrows permit, as the lists of `allow` do, so both kinds become bans. A drawn diagram is also
// documentation, and is stale where the includes do not bear it out. A link that no include needs
// may be there for the linker, so those are never reported.
#pragma once

#include "isolation/IsolationFindings.h"
#include "isolation/Policy.h"
#include "support/files/SourceTree.h"

namespace incmap::inline isolation {

/// Reads the file that the rule's `diagram` names, and makes the rule's bans of it.
void loadDiagram(Rule& rule, const Policy& policy, const std::string& root, const SourceTree& tree);

/// The same for a diagram that has been read. Throws InputError for a line that has no direction.
void bindDiagram(Diagram read, Rule& rule, const Policy& policy);

/// Throws the error of the first diagram that could not be read.
void requireDiagrams(const Policy& policy);

std::vector<DiagramFault> findDiagramFaults(const IncludeGraph& graph, const Policy& policy,
                                            const Ownership& ownership);

/// Names in `nodes` that the diagram lacks, and components that CMake's links leave out.
Diagnostics findUnboundNames(const Policy& policy);

/// Gives each violation of such a rule the arrow or the link that would permit it.
void addRemedies(std::vector<Violation>& violations, const IncludeGraph& graph,
                 const Policy& policy, const Ownership& ownership);

} // namespace incmap::inline isolation
