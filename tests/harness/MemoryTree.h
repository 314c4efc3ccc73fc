// MemoryTree.h - Files that exist only in memory, for tests of one stage or function.
#pragma once

#include "harness/Result.h"

namespace incmap::test {

/// The root, and the working folder.
inline const std::string memoryRoot = "/project";

/// Relative paths start at memoryRoot. Nothing at or below an `unreadable` path can be opened or
/// listed, as if it belonged to another user.
SourceTree treeOf(const Files& files, const std::vector<std::string>& unreadable = {});

} // namespace incmap::test
