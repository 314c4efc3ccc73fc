// PublishedLists.h - The project as it was when the docs were drawn, so far as they show it.
//
// A graph alone says that something differs, but seldom what. The docs hold more than they draw,
// though: each file's page lists its includes, and a graph with edges gives the lists of the files
// in it. Recovering those lists lets us compare file by file, and redraw the old graphs.
#pragma once

#include "doxygen/model/IncludeLists.h"
#include "doxygen/model/NameLookup.h"
#include "doxygen/output/FileIndex.h"
#include "freshness/DoxygenSetup.h"

#include <llvm/ADT/StringMap.h>

namespace incmap::inline freshness {

/// From the poorest to the richest.
enum class ListSource : uint8_t {
  Unknown,     // The docs give no list.
  NamelessMap, // Its linked entries are known, and how many others it had.
  Graph,       // It lacks files that graphs leave out, and its spellings may be another includer's.
  Page,
};

/// What the docs say of one file, beside its list.
struct PublishedFile {
  ListSource source = ListSource::Unknown;
  size_t namelessEntries = 0; // For NamelessMap.
  bool isNamed = false;       // Some page or graph shows it.
  bool isNew = false;         // Whole docs would have a page for it, and have none.
  bool isGone = false;        // It is no input today.
  bool hasNamesake = false;   // It is gone, but an input of that name exists.
  std::string formerPath;     // Its page's title, if that is a path where it no longer is.
  const PublishedPage* page = nullptr;

  bool moved() const { return !formerPath.empty(); }
};

struct PublishedLists {
  /// Today's files under today's ids, then those that are gone.
  IncludeLists lists;
  IdVector<DocFileId, PublishedFile> facts;
  llvm::StringMap<DocFileId> fileByPage;
  std::vector<DocFileId> rootOf; // By graph; noId if nothing identifies it.

  bool isGone(DocFileId file) const { return file != noId && facts[file].isGone; }
  bool hasList(DocFileId file) const { return facts[file].source != ListSource::Unknown; }
  /// noId for a node without a link, or with one into docs whose tag file we do not have.
  DocFileId fileOf(const PageLink& link) const;
  /// The entry of the file's published list that stands for one of today's; null if none does.
  const ListEntry* findEntry(const ListEntry& entry, DocFileId file) const;
  /// The files in a graph, root first; noId for an unlinked node.
  std::vector<DocFileId> filesIn(const PublishedGraph& graph, DocFileId root) const;
};

/// `predicted` tells which file each page is about, and what the names that a page leaves unlinked
/// mean. A file whose list the docs do not give has an empty one.
PublishedLists readPublishedLists(const IndexedDocs& docs, const IncludeLists& predicted,
                                  const DoxygenSetup& setup, const NameLookup& lookup);

} // namespace incmap::inline freshness
