// PageNames.h - From a file's name to the name of its page, and back as far as that goes.
#pragma once

#include "doxygen/GraphBasics.h"
#include "doxygen/config/Release.h"

#include <optional>

namespace incmap::inline doxygen {

struct NamingScheme {
  Release release;
  bool caseSensitive = true; // CASE_SENSE_NAMES
  bool unicode = false;      // ALLOW_UNICODE_NAMES

  /// The same for two paths if Doxygen takes the files for namesakes.
  std::string namesakeKeyOf(std::string_view path) const;
  bool operator==(const NamingScheme&) const = default;
};

/// `name` is the file's base name, after as much of its path as tells it from its namesakes.
/// Page names here have neither folder nor extension.
std::string pageNameOf(std::string_view name, const NamingScheme& scheme);
std::string graphNameOf(std::string_view name, Direction direction, const NamingScheme& scheme);

struct DecodedName {
  std::string name; // Its capitals may be those of a namesake.
  /// What the page name reveals of the scheme that made it.
  std::optional<bool> caseSensitive;
  std::optional<bool> unicode;
};

DecodedName decodePageName(std::string_view page);

/// Empty if the name has lost its suffix to hashing or SHORT_NAMES.
std::optional<Direction> directionOfGraphName(std::string_view graph);
std::string_view pageOfGraphName(std::string_view graph);
bool isHashedName(std::string_view name);
bool isShortName(std::string_view name);
/// For a path below the html folder: whether CREATE_SUBDIRS makes it, as it does d2 and d2/d62.
bool isOutputSubfolder(std::string_view path);

constexpr std::string_view sourceSuffix = "_source";
/// Whether the page is a source listing, as opposed to a file's documentation.
bool isListingPage(std::string_view page);
std::string_view withoutSourceSuffix(std::string_view page);

} // namespace incmap::inline doxygen
