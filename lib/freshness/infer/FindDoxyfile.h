// FindDoxyfile.h - Works out which Doxyfile drew the docs, and from which folder it ran.
//
// A project may have several Doxyfiles, and each reads differently from each folder. Every such
// reading is scored by how well the inputs that it lists cover the files that the docs name.
#pragma once

#include "doxygen/config/Doxyfile.h"
#include "doxygen/output/FileIndex.h"
#include "support/Diagnostic.h"

namespace incmap::inline freshness {

struct DoxyfileChoice {
  std::optional<Doxyfile> doxyfile; // Empty if none fits.
  std::string name;                 // Its path, relative to the root where it can be.
  bool coversNoFile = false; // It lists other inputs, so whatever ran it must have set INPUT.
  bool writesTheDocs = false;
  Diagnostics unusable; // The Doxyfiles that could not be read, or do not fit.
};

/// `named` is the user's Doxyfile, or empty to search under the root.
DoxyfileChoice findDoxyfile(const IndexedDocs& docs, const std::string& named,
                            const std::string& root, const SourceTree& tree,
                            const Workers& workers);

} // namespace incmap::inline freshness
