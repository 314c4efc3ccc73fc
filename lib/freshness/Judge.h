// Judge.h - Gives each published graph its verdict, and finds the graphs that the docs lack.
#pragma once

#include "freshness/ChooseSettings.h"
#include "freshness/Edits.h"

namespace incmap {

/// Everything known about one set of docs, under one version of Doxygen.
struct Case {
  const Docs& docs;
  const Mentions& mentions;
  const std::string& root;
  ChosenSettings chosen;
  Model today;
  Past past;
  std::vector<Edit> edits;

  /// Relative to the root where it can be.
  std::string nameOfFile(uint32_t file) const;
  /// The docs have no include graphs, so their file pages are what is judged.
  bool judgesPages() const { return docs.graphs.empty(); }
};

struct Judgement {
  GraphVerdict verdict;
  uint32_t root = noId;
  const Picture* picture = nullptr; // Null for a page or a missing graph.
  bool leftover = false;
};

/// Settles the case's limits and kinds of graph first, noting where they differ from the
/// Doxyfile's.
std::vector<Judgement> judge(Case& subject, const Workers& workers);

/// The edits that show in a graph, given the files drawn in it both then and now.
std::vector<const Edit*> editsAmong(const Case& subject, const std::set<uint32_t>& files,
                                    Direction direction);

} // namespace incmap
