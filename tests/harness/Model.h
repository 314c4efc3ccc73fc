// Model.h - The model of Doxygen, run on files in memory.
#pragma once

#include "doxygen/config/Settings.h"
#include "doxygen/model/IncludeLists.h"
#include "harness/MemoryTree.h"

namespace incmap::test {

/// With INPUT = src, RECURSIVE and EXTRACT_ALL, unless `settings` say otherwise.
Settings settingsOf(const std::string& settings, const SourceTree& tree,
                    DoxygenVersion version = {});

/// The inputs, with their pages and lists.
IncludeLists modelOf(const Files& files, const std::string& settings = "",
                     DoxygenVersion version = {});

/// By a path relative to the root. Ends the test if that is no input.
DocFileId idOf(const IncludeLists& lists, const std::string& path);

/// The spellings in a file's list, each with a `?` if it may be unlisted.
Rows listOf(const IncludeLists& lists, const std::string& path);

} // namespace incmap::test
