// DocsContext.h - Everything known about one set of docs, under one version of Doxygen.
#pragma once

#include "freshness/infer/FindDoxyfile.h"
#include "freshness/narrow/Edits.h"

namespace incmap {

struct Judgement {
  GraphVerdict verdict;
  uint32_t root = noId;
  const PublishedGraph* picture = nullptr; // Null for a page or a missing graph.
  bool leftover = false;
  std::string page; // The name of the page that it belongs to.

  void rule(Verdict outcome, std::string reason) {
    verdict.verdict = outcome;
    verdict.reason = std::move(reason);
  }
};

struct Case {
  const PublishedDocs& docs;
  const FileIndex& mentions;
  const std::string& root;
  ChosenSettings chosen;
  IncludeLists today;
  Past past;
  EditSet edits;

  /// Relative to the root where it can be.
  std::string nameOfFile(uint32_t file) const;
  /// The docs have no include graphs, so their file pages are what is judged.
  bool judgesPages() const { return docs.graphs.empty(); }
  /// A page's list is a graph of one level.
  GraphLimits limits() const {
    return judgesPages() ? GraphLimits{noId, 1} : today.settings.limits;
  }

  /// A judgement that is yet to be ruled on.
  Judgement open(const std::string& path, uint32_t file, Direction direction,
                 Evidence evidence) const;
  /// No verdict can rest on a file that Doxygen mixes up with another.
  void withdrawForTwin(Judgement& judgement, uint32_t twin) const;
  void ruleMissing(Judgement& judgement, std::string reason) const;
  /// Empty if Doxygen would still write the file's page under that name.
  std::string whyPageIsOrphaned(uint32_t file, std::string_view page) const;
  /// The documented file that has that page today, if it is another than `file`; else noId.
  uint32_t heirOfPage(uint32_t file, std::string_view page) const;
  /// The edits that show in a graph, given the files drawn in it both then and now.
  std::vector<const Edit*> editsAmong(const std::set<uint32_t>& files, Direction direction) const;
};

} // namespace incmap
