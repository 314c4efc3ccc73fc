// ShowOutput.h - The output of `show`.
#pragma once

#include "doxygen/output/Diff.h"
#include "report/formats/Writers.h"
#include "support/Json.h"

namespace incmap::inline report {

std::string showAsText(const std::vector<PublishedGraph>& graphs, const WriteOptions& options);
std::string showAsJson(const std::vector<PublishedGraph>& graphs);

/// A node as `show` and `diff` both give it.
std::string describe(const NodeName& node);
llvm::json::Object jsonNode(const NodeName& node);

} // namespace incmap::inline report
