// Resolver.h - Finds the header of an include that no compiler has resolved.
//
// It is looked up along the search path of a unit that reaches its file, then along those of all
// units, then as the end of a project path. In the last two, the file that lies nearest the
// includer wins, and the include counts as guessed.
#pragma once

#include "graph/IncludeGraph.h"
#include "scan/preprocess/HeaderLookup.h"
#include "scan/unseen/Namesakes.h"

namespace incmap::inline scan {

struct Resolution {
  Spelling spelling;
  const SourceFile* file = nullptr;
  bool guessed = false;
};

/// Shared, thread-safe. Refers to all that it is given.
class Resolver {
public:
  struct Sought {
    std::string_view name;
    bool angled = false;
    bool isNext = false; // For #include_next.
  };

  /// Resolves the includes of one file after another. One per thread.
  class Cursor {
  public:
    explicit Cursor(const Resolver& resolver);

    /// `path` is the includer's name in the graph, and `file` its id there, if it has one.
    void enter(std::string_view path, FileId file, const PathEntry& includer);
    Resolution resolve(const Sought& include);

  private:
    /// What is known of a spelling, whichever file has it.
    struct Name {
      Spelling spelling;
      PooledString pooled;
      const Namesakes::Paths* candidates = nullptr; // The project's files that end in it.
      // The files of one folder mostly get the same answer, so the last one is kept.
      size_t place = 0;
      bool angled = false;
      Resolution last = {};
    };

    Resolution search(Name& name, const Sought& include);
    const SourceFile* nearerNamesake(const Name& name, const SourceFile* found) const;
    const SourceFile* guess(const Name& name, bool angled) const;

    const Resolver& resolver_;
    llvm::StringMap<Name> names_;
    HeaderLookup near_;
    HeaderLookup anywhere_;
    SearchPathId inUse_; // By `near_`.
    bool hasNear_ = false;
    std::string_view path_;
    size_t place_ = 0; // Changes with the includer's folder and search path. Never 0 once entered.
    const PathEntry* includer_ = nullptr;
  };

  /// The graph has all the project's files.
  Resolver(const IncludeGraph& graph, FileCache& files);

private:
  SearchPathId searchPathFor(std::string_view path, FileId file) const;

  const IncludeGraph& graph_;
  FileCache& files_;
  const PathEntry& root_;
  IdVector<FileId, SearchPathId> searchPathOf_;
  IdVector<SearchPathId, std::vector<const PathEntry*>> folders_;
  std::vector<const PathEntry*> allFolders_;
  std::vector<bool> isInEveryPath_; // For each of those.
  Namesakes namesakes_;
  llvm::DenseMap<llvm::StringRef, SearchPathId> byFolder_;
};

} // namespace incmap::inline scan
