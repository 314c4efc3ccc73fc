// Process.h - Finds programs. ChildProcess.h runs them.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace incmap {

/// The folders of PATH, less those that a stranger may have filled: the relative ones, and those
/// in `checkout`, which is a real path or empty.
std::vector<std::string> programFolders(const std::string& checkout = "");

/// Looks a bare name up in programFolders(). Runs nothing.
std::optional<std::string> findProgram(const std::string& name, const std::string& checkout = "");

} // namespace incmap
