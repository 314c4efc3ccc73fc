// Inputs.h - Which files Doxygen takes as input, in which order, and what it calls them.
#pragma once

#include "doxygen/config/Settings.h"
#include "doxygen/model/IncludeLists.h"

#include <functional>

namespace incmap::inline doxygen {

/// Absolute paths, with the files in the order of parsing.
TreeListing listInputs(const Settings& settings, const SourceTree& tree);

/// For paths that came from elsewhere: the order in which one recursive INPUT would parse them.
bool isParsedBefore(std::string_view a, std::string_view b, const Release& release);

bool matchesDoxygenPattern(const std::vector<std::string>& patterns, const std::string& path,
                           const Settings& settings);

/// Whether an input of this name gets a source listing for being a header.
bool isListedHeader(std::string_view name, const Settings& settings);

InputFile describeInput(const std::string& path, const Settings& settings);

/// Sets uniqueName and page. Namesakes that differ in case all get the capitals of whichever one
/// the folder happened to list first, so `isPublished` is asked which that was.
void namePages(IncludeLists& lists, const NamingScheme& naming,
               const std::function<bool(const std::string&)>& isPublished);

/// Without the longest of the folders that leads it, ignoring case as Doxygen does.
std::string_view stripFolders(std::string_view path, const std::vector<std::string>& folders);

} // namespace incmap::inline doxygen
