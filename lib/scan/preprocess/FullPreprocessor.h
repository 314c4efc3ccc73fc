// FullPreprocessor.h - Finds a unit's includes by preprocessing it under LibTooling, with
// PPCallbacks listening. It is the reference for FastPreprocessor, and takes every unit that that
// one declines.
#pragma once

#include "scan/preprocess/PreprocessorConfig.h"
#include "scan/preprocess/UnitIncludes.h"

namespace incmap::inline scan {

UnitIncludes preprocessFully(const std::string& source, const PreprocessorConfig& config,
                             FileCache& files);

} // namespace incmap::inline scan
