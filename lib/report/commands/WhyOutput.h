// WhyOutput.h - The output of `why`.
#pragma once

#include "report/formats/Writers.h"

namespace incmap::inline report {

std::string chainsAsText(const std::vector<NamedChain>& chains, const std::string& from,
                         const std::string& to, const std::string& root,
                         const WriteOptions& options);
std::string chainsAsJson(const std::vector<NamedChain>& chains, const Diagnostics& diagnostics);

} // namespace incmap::inline report
