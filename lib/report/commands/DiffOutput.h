// DiffOutput.h - The output of `diff`.
#pragma once

#include "doxygen/output/Diff.h"
#include "report/formats/Writers.h"

namespace incmap::inline report {

std::string diffAsText(const DocsChange& change, const WriteOptions& options);
std::string diffAsJson(const DocsChange& change);

} // namespace incmap::inline report
