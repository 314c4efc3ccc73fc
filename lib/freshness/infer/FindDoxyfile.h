// FindDoxyfile.h - Works out which Doxyfile drew the docs, and from which folder it ran.
#pragma once

#include "doxygen/output/FileIndex.h"
#include "freshness/DocsFindings.h"

namespace incmap {

struct ChosenSettings {
  Settings settings;
  std::string doxyfile; // Empty if none fits.
  Diagnostics diagnostics;
  bool mayPredate19 = true; // False if there is a Doxyfile and it was not written for 1.8.

  /// Notes that a key of the Doxyfile gave way to the docs.
  void overrule(std::string_view key, std::string_view value);
};

/// `namedDoxyfile` is empty to search under the root.
ChosenSettings chooseSettings(const PublishedDocs& docs, const FileIndex& mentions,
                              const std::string& namedDoxyfile, const std::string& root,
                              const Workers& workers);

/// The releases that could have drawn the docs and that draw differently, likeliest first.
std::vector<DoxygenVersion> possibleVersions(const PublishedDocs& docs,
                                             const ChosenSettings& chosen);

} // namespace incmap
