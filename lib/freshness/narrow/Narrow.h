// Narrow.h - Stage 3: holds the predicted lists against the published ones.
//
// Where the prediction left several outcomes open and the docs show one of them, nothing speaks for
// a change, so that one remains. For example, an include under an unknown macro may or may not be
// listed; if the file's page lists it, it is. Where the docs show none of the possible outcomes,
// the include has changed since they were drawn, and that is a proven edit.
#pragma once

#include "freshness/narrow/Edits.h"
#include "freshness/narrow/Listings.h"
#include "freshness/predict/Predict.h"

namespace incmap::inline freshness {

struct NarrowedLists {
  /// The prediction, less the outcomes that the docs rule out.
  IncludeLists today;
  /// What the docs show. Where they show nothing, today's entries stand in.
  PublishedLists published;
  EditSet edits;
  /// Edits that nothing suggests and nothing rules out. They keep a graph from passing, and are
  /// never a cause.
  EditSet doubts;
  /// Whether the docs ruled out one of the file's entries altogether.
  IdVector<DocFileId, bool> lostAnEntry;
};

NarrowedLists narrow(const IncludeLists& predicted, const IndexedDocs& docs,
                     const DoxygenSetup& setup, const Listings& listings, FileCache& files,
                     const Workers& workers);

/// Predicts and narrows for one set of docs. Not thread-safe.
class Narrower {
public:
  Narrower(const IndexedDocs& docs, FileCache& files, const Workers& workers)
      : docs_(docs), files_(files), workers_(workers) {}

  /// Asking again with the same setup costs nothing, as the latest answer is kept.
  std::shared_ptr<const NarrowedLists> narrow(const DoxygenSetup& setup) const;
  const Predictor& predictor() const { return predictor_; }
  const Listings& listings() const { return listings_; }

private:
  const IndexedDocs& docs_;
  FileCache& files_;
  const Workers& workers_;
  const Predictor predictor_{docs_, files_, workers_};
  const Listings listings_{docs_, files_};
  mutable std::shared_ptr<const Prediction> latestPrediction_;
  mutable GraphLimits latestLimits_;
  mutable std::shared_ptr<const NarrowedLists> latest_;
};

/// Returns the outcomes of an entry of `file` that its published list allows; empty if the list
/// shows that Doxygen did not take the directive. An entry that was certain comes back as it is,
/// unless the docs may correct its target.
std::optional<Outcomes> narrowOutcomes(const ListEntry& entry, DocFileId file,
                                       const PublishedLists& published, const Settings& settings);

} // namespace incmap::inline freshness
