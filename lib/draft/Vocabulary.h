// Vocabulary.h - What the names of folders and files usually mean. These are all the words that a
// draft knows; none of them makes a rule unless the includes agree.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace incmap::inline draft {

/// In lower case: "gpuFsa_v2" has "gpu", "fsa" and "v2".
std::vector<std::string> wordsOfName(std::string_view name);

/// Tests and other people's code.
bool namesIgnoredCode(std::string_view folder);
/// The pattern for a source that is named like a test, as `*_test.cc` is for db_test.cc. Empty for
/// any other file.
std::string testPatternOf(std::string_view path);
/// Examples, tools and the like, which use the project and stand side by side without being peers.
bool namesClientCode(std::string_view folder);
/// A folder at the top that wraps the project for another language.
bool namesBindings(std::string_view folder);
bool namesPublicHeaders(std::string_view folder);
bool namesSourceRoot(std::string_view folder);
bool namesFamily(std::string_view folder);
bool namesSharedCode(std::string_view name);
/// A word that says how a header is used, and not what it is about, such as "impl".
bool namesKindOfHeader(std::string_view word);
/// A file that any part of any project may have or include, such as "types" or "log".
bool namesCommonplace(std::string_view stem);

} // namespace incmap::inline draft
