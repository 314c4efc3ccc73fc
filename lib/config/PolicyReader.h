// PolicyReader.h - The components and rules of the configuration.
#pragma once

#include "config/Fields.h"
#include "isolation/Policy.h"
#include "support/files/SourceTree.h"

namespace incmap::inline config {

Policy readPolicy(const YamlNode& top, const Fields& fields, const std::string& root,
                  Diagnostics& warnings, const SourceTree& tree);

} // namespace incmap::inline config
