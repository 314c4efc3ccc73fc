// ChildProcess.h - Runs a program that takes long, in a folder of its own, and follows its output.
//
// LLVM's ExecuteAndWait can neither choose the folder nor pass on output as it comes.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace incmap {

/// The first argument is the program's path. Both of its output streams go to `onLine`. Returns its
/// exit status, or 128 plus the signal that ended it. It does not outlive this process.
int runChild(const std::vector<std::string>& arguments, const std::string& folder,
             const std::function<void(std::string_view)>& onLine);

} // namespace incmap
