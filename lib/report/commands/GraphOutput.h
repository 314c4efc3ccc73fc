// GraphOutput.h - The output of `graph`.
#pragma once

#include "isolation/Policy.h"
#include "report/formats/Writers.h"

namespace incmap::inline report {

std::string edgesAsText(const IncludeGraph& graph, const std::vector<IncludeId>& includes,
                        const WriteOptions& options);
std::string edgesAsJson(const IncludeGraph& graph, const std::vector<IncludeId>& includes,
                        const Diagnostics& diagnostics);

/// Files or components, with one arrow for all directives between two of them.
struct Diagram {
  struct Arrow {
    size_t includes = 0;
    bool compiled = false;
  };
  std::map<std::pair<std::string, std::string>, Arrow> arrows;
  bool showsCounts = false;
};

Diagram diagramOfFiles(const IncludeGraph& graph, const std::vector<IncludeId>& includes,
                       bool withExternal);
Diagram diagramOfComponents(const IncludeGraph& graph, const std::vector<IncludeId>& includes,
                            const Policy& policy);

std::string diagramAsText(const Diagram& diagram, const WriteOptions& options);
std::string diagramAsJson(const Diagram& diagram, const Diagnostics& diagnostics);
std::string diagramAsDot(const Diagram& diagram);
std::string diagramAsMermaid(const Diagram& diagram);

/// The inside of a quoted label: Graphviz decodes entities and backslashes there.
std::string dotLabel(std::string_view text);

} // namespace incmap::inline report
