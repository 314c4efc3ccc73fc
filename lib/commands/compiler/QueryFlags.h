// QueryFlags.h - The flags that a real compiler may be given.
//
// A checkout chooses its own flags, and a compiler has many that load code, run a program or write
// a file. Each release adds some, so this lists those that are allowed, and not those that are not.
#pragma once

#include <string>
#include <vector>

namespace incmap::inline commands {

/// For one flag and its values. None that is allowed can name a file.
bool isAllowedInQuery(const std::vector<std::string>& words);

} // namespace incmap::inline commands
