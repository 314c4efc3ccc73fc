// FullPreprocessor.h - Full preprocessing of one unit under LibTooling, with PPCallbacks listening.
// It is the reference for the replayer, and takes every unit that the replayer declines.
#pragma once

#include "scan/preprocess/PreprocessorConfig.h"
#include "scan/preprocess/UnitIncludes.h"

namespace incmap {

UnitIncludes preprocessFully(const std::string& source, const PreprocessorConfig& config,
                             FileCache& files);

} // namespace incmap
