// Languages.h - Which files Doxygen takes by default, and how it reads each.
//
// Include graphs come from Doxygen's C preprocessor, and more than C passes through it: Lex, IDL
// and Fortran files with an upper-case extension can all include a C header.
#pragma once

#include "doxygen/config/Settings.h"

namespace incmap::inline doxygen {

enum class Language : uint8_t {
  Unknown,      // Doxygen does not read it, though it may list it.
  C,            // It is preprocessed, and has C's comments.
  Preprocessed, // Its directives count, but its comments are another language's.
  Markdown,
  Importing, // Java and D, whose graphs show `import` lines. incmap does not check those.
  Other,     // It has no includes.
};

Language languageOf(std::string_view path, const Settings& settings);

/// Text about the code, such as a .dox file, which never gets a source listing.
bool isProse(std::string_view path);

/// Whether Doxygen's default FILE_PATTERNS take a file of this name.
bool matchesDefaultPatterns(std::string_view name, const Settings& settings);

} // namespace incmap::inline doxygen
