// Recording.h - One parse while it runs: the facts so far, and Clang's locations as places.
#pragma once

#include "cut/parse/ParseUnit.h"
#include "source/ExpansionGuard.h"

#include <clang/Basic/FileEntry.h>
#include <clang/Basic/SourceLocation.h>

namespace clang {
class Preprocessor;
class SourceManager;
} // namespace clang

namespace incmap::inline cut {

class Recording {
public:
  Recording(UnitMeaning& given, const EditedFiles& edits, const WatchedFileSystem& fileSystem,
            StringPool& givenStrings)
      : facts(given), strings(givenStrings), edits_(edits), fileSystem_(fileSystem) {}

  /// Code that a macro's body yields is where the macro is used.
  Place placeOf(clang::SourceLocation at);
  bool isWatched(clang::SourceLocation at);
  const SourceFile* fileOf(clang::FileEntryRef entry) const {
    return fileSystem_.fileAt(entry.getName(), entry.getUniqueID());
  }
  /// Its complaint goes first, since any others may only follow from it.
  void giveUp(std::string cause, Place place) {
    facts.complaints.insert(facts.complaints.begin(), {true, 0, std::move(cause), {place}, {}});
  }
  bool hasStopped() const { return guard && guard->hasStopped(); }

  /// An attribute that Clang ignores may mean something to the build's compiler.
  void noteIgnoredAttribute(clang::SourceLocation at);
  /// The hashes of those in the declaration whose name is at that location.
  std::vector<uint64_t> ignoredAttributesOf(clang::SourceLocation name) const;

  UnitMeaning& facts;
  StringPool& strings;
  const clang::SourceManager* sources = nullptr; // Set before the first location is asked for.
  std::optional<ExpansionGuard> guard;

private:
  struct Reading {
    const SourceFile* file = nullptr;
    const EditedFile* edit = nullptr;
    bool isWatched = false;
  };

  Reading readingOf(clang::FileID id);

  const EditedFiles& edits_;
  const WatchedFileSystem& fileSystem_;
  llvm::DenseMap<clang::FileID, Reading> readings_;
  llvm::DenseMap<clang::FileID, std::map<size_t, uint64_t>> ignoredAttributes_; // By offset.
};

/// Records files, includes, tokens and macros, and has watched files see the `macros` of the
/// build's compiler. `onEntry` is told each file's name as Clang spells it.
void recordPreprocessing(clang::Preprocessor& preprocessor, Recording& recording,
                         const std::vector<CompilerMacro>& macros, FileCache& files,
                         std::function<void(llvm::StringRef, const SourceFile&)> onEntry);

} // namespace incmap::inline cut
