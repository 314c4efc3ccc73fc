// GraphOutput.h - The output of `graph`.
#pragma once

#include "check/Chart.h"
#include "report/formats/Writers.h"

namespace incmap::inline report {

std::string edgesAsText(const IncludeGraph& graph, const std::vector<IncludeId>& includes,
                        const WriteOptions& options);
std::string edgesAsJson(const IncludeGraph& graph, const std::vector<IncludeId>& includes,
                        const Diagnostics& diagnostics);

std::string chartAsText(const Chart& chart, const WriteOptions& options);
std::string chartAsJson(const Chart& chart, const Diagnostics& diagnostics);

/// `format` is dot or mermaid. Adds a warning if a viewer would refuse the picture.
std::string chartAsPicture(const Chart& chart, std::string_view format, Diagnostics& diagnostics);

/// The inside of a quoted label: Graphviz decodes entities and backslashes there.
std::string dotLabel(std::string_view text);

} // namespace incmap::inline report
