// Predict.h - Stage 2: the include lists that Doxygen would make from today's sources.
//
// What a file includes comes from the sources and the settings alone. The docs supply only what no
// setting fixes: the inputs where there is no Doxyfile, the numbers that SHORT_NAMES gave the
// pages, and which way Doxygen went on an odd \file command. Where Doxygen's treatment of an
// include cannot be known, the entry keeps every possible outcome.
#pragma once

#include "doxygen/config/Settings.h"
#include "doxygen/model/IncludeLists.h"
#include "doxygen/output/FileIndex.h"
#include "source/FileCache.h"
#include "support/Diagnostic.h"

namespace incmap::inline freshness {

struct Prediction {
  IncludeLists lists;
  Diagnostics diagnostics; // What could not be read, or was taken from the docs.
};

/// For one set of docs. Not thread-safe.
class Predictor {
public:
  Predictor(const IndexedDocs& docs, FileCache& files, const Workers& workers)
      : docs_(docs), files_(files), workers_(workers) {}

  /// Asking again with the same settings costs nothing, as the latest answer is kept.
  std::shared_ptr<const Prediction> predict(const Settings& settings) const;

private:
  const IndexedDocs& docs_;
  FileCache& files_;
  const Workers& workers_;
  mutable Settings latestSettings_;
  mutable std::shared_ptr<const Prediction> latest_;
};

} // namespace incmap::inline freshness
