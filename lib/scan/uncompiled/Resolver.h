// Resolver.h - Finds the header of an include that no compiler has resolved.
//
// It is looked up along the search path of a unit that reaches its file, then along those of all
// units, then as the end of a project path. In the last two, the file that lies nearest the
// includer wins, and the include counts as guessed.
#pragma once

#include "graph/IncludeGraph.h"
#include "scan/preprocess/HeaderLookup.h"
#include "scan/unseen/Namesakes.h"

namespace incmap {

struct Resolution {
  const SourceFile* file = nullptr;
  bool guessed = false;
};

/// Shared, thread-safe. Refers to all that it is given.
class Resolver {
public:
  struct Sought {
    PooledString name;
    bool angled = false;
    bool isNext = false; // For #include_next.
  };

  /// Resolves the includes of one file after another. One per thread.
  class Cursor {
  public:
    explicit Cursor(const Resolver& resolver);

    /// `path` is the includer's name in the graph.
    void enter(const std::string& path, const PathEntry& includer);
    Resolution resolve(const Sought& include);

  private:
    const Resolver& resolver_;
    HeaderLookup near_;
    HeaderLookup anywhere_;
    SearchPathId inUse_; // By `near_`.
    bool hasNear_ = false;
    const std::string* path_ = nullptr;
    const PathEntry* includer_ = nullptr;
  };

  /// `sources` are the project's files.
  Resolver(const IncludeGraph& graph, const std::vector<std::string>& sources, FileCache& files);

private:
  SearchPathId searchPathFor(const std::string& path) const;
  const SourceFile* nearerNamesake(const std::string& path, const Sought& include,
                                   const SourceFile* found) const;
  const SourceFile* guess(const std::string& path, const Sought& include) const;

  const IncludeGraph& graph_;
  FileCache& files_;
  const PathEntry& root_;
  IdVector<FileId, SearchPathId> searchPathOf_;
  IdVector<SearchPathId, std::vector<const PathEntry*>> folders_;
  std::vector<const PathEntry*> allFolders_;
  llvm::DenseMap<const PathEntry*, size_t> pathsWith_; // How many search paths have each folder.
  Namesakes namesakes_;
  std::map<std::string_view, SearchPathId> byFolder_;
};

} // namespace incmap
