// IncludeGraph.h - What the builds include, unit by unit.
//
// A unit is one source file under one compile command. Whether a header reaches another can differ
// from unit to unit, so one merged graph would show chains that no compiler ever follows; but a
// graph for each unit would repeat the same edges thousands of times. The middle way is the view:
// the includes that one file has active. Most files have the same view in every unit, so a unit
// stores only its source and its unusual views, and UnitWalker unfolds it on demand.
//
// The graph may have cycles and self edges.
#pragma once

#include "graph/Condition.h"
#include "graph/Spelling.h"
#include "support/Id.h"

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace incmap::inline graph {

using FileId = Id<struct File>;
using IncludeId = Id<struct Include>;
using ViewId = Id<struct View>;
using UnitId = Id<struct Unit>;
using BuildId = Id<struct Build>;
using SearchPathId = Id<struct SearchPath>;
using RemarkId = Id<struct Remark>;

/// A yes or no for each file of a graph.
using FileSet = IdVector<FileId, bool>;

/// In a graph made from maps, starts the name of a file that stands for whatever a map hides.
constexpr char unknownFilePrefix = '?';

struct File {
  std::string path;  // Symlinks resolved. Relative for a file under the root, else absolute.
  uint64_t hash = 0; // Of the content, for a project file that a unit read.
  std::string original = {}; // For a copy that a build has generated: the file that it counts as.

  bool inProject() const { return !path.starts_with('/'); }
};

/// One directive with one target. A directive that leads elsewhere in another unit appears twice.
struct Include {
  FileId file = noId;
  unsigned line = 0;      // 1-based and physical; 0 for a header forced by the command line.
  Spelling spelling = {}; // Without quotes or angle brackets, after macro expansion.
  bool angled = false;
  FileId target = noId;     // noId if the header was not found.
  Condition condition = {}; // Empty if only the header guard encloses it.
  bool compiled = true;     // Whether any unit takes it.
  bool disabled = false;    // Under `#if 0`.
  bool imported = false;    // A C++20 import; `spelling` is the module's name, or a header's.
  bool guessed = false;     // No search path that is known to apply leads to the target.
  /// The directive is computed, and some `#define` holds this spelling. Set only for the rules.
  bool spelledByMacro = false;

  bool forced() const { return line == 0; }
  auto operator<=>(const Include&) const = default;
};

/// The includes that one file has active in some unit. Most files have one view in all units.
struct View {
  FileId file = noId;
  std::vector<IncludeId> includes; // Sorted.

  auto operator<=>(const View&) const = default;
};

enum class RemarkKind : uint8_t {
  Unchecked,     // The unit was not scanned, or its edges may be wrong.
  Skipped,       // The entry has no includes to record.
  MissingHeader, // `text` is the spelling.
  DroppedFlag,   // `text` is the flag.
  Warning,
  Note,
};

/// Something that happened to a unit. Equal remarks are stored, and reported, once.
struct Remark {
  RemarkKind kind = RemarkKind::Note;
  std::string text;
  std::string file = {};
  unsigned line = 0;

  auto operator<=>(const Remark&) const = default;
};

struct SearchPath {
  std::vector<std::string> folders; // Named as files are.
  unsigned firstAngled = 0;         // The folders before it serve only quoted names.

  auto operator<=>(const SearchPath&) const = default;
};

struct Unit {
  FileId source = noId;
  BuildId build;
  uint32_t entry = 0;      // Its place in the build's database, from 1.
  SearchPathId searchPath; // noId if the unit was not scanned.
  /// Only the views that differ from their file's usual one, so that units share their reach.
  std::vector<ViewId> unusualViews;
  std::vector<RemarkId> remarks;
  uint64_t commandHash = 0; // For the cache; 0 in a saved graph, as it depends on the checkout.

  bool scanned() const { return searchPath != noId; }
  auto operator<=>(const Unit&) const = default;
};

/// Every table is sorted, so equal input gives equal ids whatever the order of scanning.
struct IncludeGraph {
  IdVector<FileId, File> files;
  IdVector<IncludeId, Include> includes;
  IdVector<ViewId, View> views;
  IdVector<FileId, ViewId> usualView; // noId if no unit reaches it.
  IdVector<UnitId, Unit> units;
  IdVector<BuildId, std::string> builds;
  IdVector<SearchPathId, SearchPath> searchPaths;
  IdVector<RemarkId, Remark> remarks;
  /// If false, a file outside the root has only those includes that lead back into the project.
  bool hasOutsideIncludes = false;
  /// Where each file's includes start, and then where they all end. See indexIncludes().
  std::vector<uint32_t> firstInclude;

  /// Must follow any change to the rows of `includes`. sortTables() does it.
  void indexIncludes();

  std::optional<FileId> find(std::string_view path) const;
  /// Sorted.
  std::vector<std::string_view> projectPaths() const;
  std::span<const File> filesStartingWith(std::string_view prefix) const;
  /// Empty for noId.
  std::span<const Include> includesOf(FileId file) const {
    if (file == noId || includes.empty())
      return {};
    assert(firstInclude.size() == files.size() + 1 && firstInclude.back() == includes.size());
    return {includes.begin() + firstInclude[file.index()],
            includes.begin() + firstInclude[file.index() + 1]};
  }
  IncludeId idOf(const Include& include) const { return includes.idOf(include); }
  const std::string& pathOf(FileId file) const { return files[file].path; }
  bool isCompiled(FileId file) const { return usualView[file] != noId; }
  /// Whether any unit does.
  bool missesHeader() const;
};

/// Unfolds units one after another, reusing its memory. BatchWalker is quicker for them all.
class UnitWalker {
public:
  explicit UnitWalker(const IncludeGraph& graph);

  /// One view for each file that the unit reaches, without entering those that `closed` marks.
  /// Valid until the next call.
  const std::vector<ViewId>& viewsOf(const Unit& unit, const FileSet* closed = nullptr);

private:
  const IncludeGraph& graph_;
  IdVector<FileId, ViewId> chosen_;
  IdVector<FileId, uint32_t> visitedIn_;
  uint32_t walk_ = 0;
  std::vector<ViewId> views_;
};

} // namespace incmap::inline graph
