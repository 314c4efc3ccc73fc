// PublishedLists.h - The project as it was when the docs were drawn, so far as they show it.
#pragma once

#include "doxygen/output/FileIndex.h"
#include "source/FileCache.h"

#include <llvm/ADT/StringMap.h>

namespace incmap {

enum class ListSource : uint8_t {
  Unknown,     // Today's list stands in for it.
  NamelessMap, // Its linked entries are known, and how many others it had.
  Graph,       // It lacks files that graphs leave out, and its spellings may be another includer's.
  Page,
};

struct PastFile {
  ListSource source = ListSource::Unknown;
  size_t namelessEntries = 0;
  bool mentioned = false;
  std::string formerPath;   // Its page's title, if that is a path where it no longer is.
  bool isNew = false;       // Whole docs would have a page for it, and have none.
  bool hasNamesake = false; // It is gone, but an input of that name exists.
  bool lacksALink = false;  // Its list lacks one of today's doubtful links.
  const PublishedPage* page = nullptr;

  bool moved() const { return !formerPath.empty(); }
};

struct Past {
  /// Today's files at today's indices, then those that are gone.
  IncludeLists model;
  std::vector<PastFile> files;
  size_t survivors = 0;
  llvm::StringMap<uint32_t> fileByPage;
  std::vector<uint32_t> rootOf; // By graph; noId if nothing identifies it.

  bool isGone(uint32_t file) const { return file != noId && file >= survivors; }
  /// noId for a node without a link, or with one into docs whose tag file we do not have.
  uint32_t fileOf(const PageLink& link) const;
};

Past reconstructPast(const PublishedDocs& docs, const FileIndex& mentions,
                     const IncludeLists& today, FileCache& files);

/// Where we cannot know what Doxygen does with a directive, accepts what the docs show it did.
/// Completes the past's lists with what the docs leave open.
void settleDoubts(IncludeLists& today, Past& past);

} // namespace incmap
