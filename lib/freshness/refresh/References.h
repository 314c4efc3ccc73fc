// References.h - The files that pages, scripts and style sheets refer to, and how.
#pragma once

#include "support/Parallel.h"
#include "support/files/SourceTree.h"

namespace incmap::inline freshness {

/// All but Link and Shown go by markup that Doxygen writes and people do not.
enum class Use : uint8_t {
  Link,
  Menu,           // A layout file can put any page there.
  CrossReference, // To something that Doxygen documented.
  Shown,          // Or loaded, as a script is.
  Graph,          // Also a class diagram.
  Diagram,        // From \dot, \msc, \startuml and their like.
  Formula,
};

/// Paths are relative to the html folder.
struct FileReference {
  std::string from;
  std::string target;
  Use use = Use::Link;
  std::string formula = {};

  bool isShown() const { return use >= Use::Shown; }
  bool isDrawn() const { return use >= Use::Graph; }
};

using References = std::vector<FileReference>;

bool isPicture(std::string_view path);
/// Of Doxygen's output, all but pictures and what goes with a graph.
bool mayHoldReferences(std::string_view path);

/// Empty if the file cannot be read, so that it proves nothing.
std::optional<FileContent> readIfPossible(const std::string& path, const SourceTree& tree);

/// Any quoted path counts, since people write their pages in any way they like.
References referencesIn(const std::string& path, std::string_view text);

/// Those of the files' references that are `wanted`, which is asked on several threads.
References readReferences(const std::string& folder, const std::vector<std::string>& files,
                          const std::function<bool(const FileReference&)>& wanted,
                          const SourceTree& tree, const Workers& workers);

} // namespace incmap::inline freshness
