// Inputs.h - Which files Doxygen takes as input, in which order, and what it calls them.
#pragma once

#include "doxygen/model/IncludeLists.h"
#include "support/Diagnostic.h"

#include <functional>

namespace incmap {

/// Absolute paths, in the order of parsing.
std::vector<std::string> listInputs(const Settings& settings);

/// For paths that came from elsewhere: the order in which one recursive INPUT would parse them.
bool isParsedBefore(std::string_view a, std::string_view b, DoxygenVersion version);

bool matchesDoxygenPattern(const std::vector<std::string>& patterns, const std::string& path,
                           const Settings& settings);

/// Whether an input of this name gets a source listing for being a header.
bool isListedHeader(std::string_view name, const Settings& settings);

InputFile describeInput(const std::string& path, const Settings& settings);

/// Sets uniqueName and page. Namesakes that differ in case all get the capitals of whichever one
/// the folder happened to list first, so `isPublished` is asked which that was.
void namePages(IncludeLists& model, const std::function<bool(const std::string&)>& isPublished);

/// Appends the files that TAGFILES describe. Warns of each tag file that cannot be read.
Diagnostics addTagFiles(IncludeLists& model);

/// Without the longest of the folders that leads it, ignoring case as Doxygen does.
std::string_view stripFolders(std::string_view path, const std::vector<std::string>& folders);

} // namespace incmap
