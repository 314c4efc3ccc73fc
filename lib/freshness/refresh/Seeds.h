// Seeds.h - The old graphs that a new run of Doxygen may reuse.
//
// Doxygen skips a graph if its .md5 file matches the dot text and its image exists. It never looks
// into the image or the map, so a damaged one would be reused for ever. Only graphs whose files are
// all whole become seeds, and those that the new pages do not show are taken out again.
#pragma once

#include "freshness/refresh/References.h"

#include <map>
#include <set>

namespace incmap::inline freshness {

/// What all files of one graph share: the path without extension, and without `_org`.
std::string graphPathOf(std::string_view path);

/// Whether an image or map has the ending of its format, and no unresolved links.
bool isWholeGraphFile(std::string_view path, std::string_view bytes);

class Seeds {
public:
  /// Copies from one html folder to the other, leaving out the graphs of these names.
  Seeds(const std::string& from, std::string to, const std::set<std::string>& unsound,
        bool withDotText, const SourceTree& tree, const Workers& workers);

  size_t size() const { return graphs_.size(); }
  /// After Doxygen's run, removes the seeds that the new pages do not show. Returns how many
  /// it reused.
  size_t prune(const References& references) const;
  /// Returns the number of graphs of all kinds in the new folder. Throws InputError, naming `docs`,
  /// if one that Doxygen wrote is not whole.
  size_t requireSoundGraphs(const std::string& docs) const;

private:
  bool isUntouched(const std::string& path) const;

  std::string from_;
  std::string to_;
  const SourceTree& tree_;
  const Workers& workers_;
  std::map<std::string, std::vector<std::string>> graphs_; // Their files, by graphPathOf.
};

} // namespace incmap::inline freshness
