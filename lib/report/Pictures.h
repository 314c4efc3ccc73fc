// Pictures.h - The output of `show` and `diff`.
#pragma once

#include "freshness/GraphDiff.h"
#include "report/Writers.h"

namespace incmap {

std::string showAsText(const std::vector<Picture>& pictures, const WriteOptions& options);
std::string showAsJson(const std::vector<Picture>& pictures);

std::string diffAsText(const DocsChange& change, const WriteOptions& options);
std::string diffAsJson(const DocsChange& change);

} // namespace incmap
