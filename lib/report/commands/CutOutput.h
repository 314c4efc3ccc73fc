// CutOutput.h - The verdicts of `incmap cut`.
#pragma once

#include "cut/CutFindings.h"
#include "report/formats/Writers.h"

namespace incmap::inline report {

/// `patchPath` is empty if no patch was asked for.
std::string cutsAsText(const CutFindings& findings, const std::string& patchPath,
                       const std::string& root, bool isByRules, const WriteOptions& options);
std::string cutsAsJson(const CutFindings& findings, const std::string& patchPath);

ExitStatus statusOf(const CutFindings& findings);

} // namespace incmap::inline report
