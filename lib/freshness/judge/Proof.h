// Proof.h - Whether an edit that lies behind a difference really happened.
//
// What looks like an edit may be a file that this clone lacks, a filter that we do not run, or a
// place where our model of Doxygen is wrong. None of those can be mended by drawing the docs again,
// so none may fail a gate as out-of-date docs.
#pragma once

#include "freshness/DocsFindings.h"
#include "freshness/judge/Comparison.h"
#include "support/files/Checkout.h"

namespace incmap::inline freshness {

class Proof {
public:
  Proof(const DocsContext& context, const FindNeverTracked& findNeverTracked);

  /// Why the edit does not show that the graph is out of date; empty if it does.
  std::optional<Conclusion> doubtAbout(const Edit& edit, const Comparison& comparison) const;

private:
  bool mayBeAnOutsiders(const Edit& edit) const;
  /// Why a file that only the docs show may exist all the same; empty if it was deleted.
  std::optional<Conclusion> doubtAboutLoss(DocFileId file) const;
  std::string whyUnseen(const std::string& path) const;
  const DocsContext& context_;
  Checkout checkout_;
  std::set<std::string> titleRoots_;   // The folders from which the titles of pages start.
  std::set<std::string> folders_;      // Those in which inputs may lie.
  std::set<std::string> neverTracked_; // Base names.
  mutable std::map<DocFileId, std::optional<Conclusion>> losses_;
  /// By base name: the sources that are no inputs but have the name of one.
  mutable std::optional<std::multimap<std::string, std::string>> outsiders_;
};

} // namespace incmap::inline freshness
