// Shell.h - Splits the "command" of a database entry into words.
//
// LLVM's tokenizer follows GCC's rules for response files, in which a backslash escapes even inside
// single quotes, and it knows no operators. A command was written for a shell.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace incmap::inline commands {

/// As a POSIX shell does, but nothing is expanded: `$(...)` and backquotes stay within their word.
/// `&&` and `;` become words of their own, and a line break or a subshell's end becomes `;`.
std::vector<std::string> splitShellWords(std::string_view line);

/// Whether the word ends one command, so that another may follow.
bool isShellOperator(std::string_view word);

} // namespace incmap::inline commands
