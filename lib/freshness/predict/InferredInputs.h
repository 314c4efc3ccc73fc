// InferredInputs.h - Without a Doxyfile, the inputs are the files that the docs mention.
#pragma once

#include "doxygen/output/FileIndex.h"

namespace incmap {

/// In parsing order, with the docs' own page names. If a mention fits several files, each of them
/// is there as maybeInput.
std::vector<InputFile> inferInputs(const Settings& settings, const FileIndex& mentions,
                                   const std::string& root);

} // namespace incmap
