// ShowOutput.h - The output of `show` and `diff`.
#pragma once

#include "doxygen/output/Diff.h"
#include "report/formats/Writers.h"

namespace incmap {

std::string showAsText(const std::vector<PublishedGraph>& graphs, const WriteOptions& options);
std::string showAsJson(const std::vector<PublishedGraph>& graphs);

std::string diffAsText(const DocsChange& change, const WriteOptions& options);
std::string diffAsJson(const DocsChange& change);

} // namespace incmap
