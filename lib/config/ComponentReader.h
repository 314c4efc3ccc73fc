// ComponentReader.h - The components and groups of the configuration.
#pragma once

#include "config/Fields.h"
#include "isolation/Policy.h"
#include "support/files/SourceTree.h"

namespace incmap::inline config {

/// Adds them to a policy that has its `path` and `ignore` already.
void readComponents(const YamlNode& all, const Fields& fields, const std::string& root,
                    const SourceTree& tree, Policy& policy, Diagnostics& warnings);

} // namespace incmap::inline config
