// IncludeGraph.h - What the builds include, unit by unit. The graph may have cycles and self edges.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace incmap {

using FileId = uint32_t;
using IncludeId = uint32_t;
using ViewId = uint32_t;
constexpr uint32_t noId = std::numeric_limits<uint32_t>::max();

/// In a graph made from maps, starts the name of a file that stands for whatever a map hides.
constexpr char unknownFilePrefix = '?';

struct File {
  std::string path;  // Symlinks resolved. Relative for a file under the root, else absolute.
  uint64_t hash = 0; // Of the content, for a project file that a unit read.

  bool inProject() const { return !path.starts_with('/'); }
};

/// One directive with one target. A directive that leads elsewhere in another unit appears twice.
struct Include {
  FileId file = noId;
  unsigned line = 0;    // 1-based and physical; 0 for a header forced by the command line.
  std::string spelling; // Without quotes or angle brackets, after macro expansion.
  bool angled = false;
  FileId target = noId;  // noId if the header was not found.
  std::string condition; // Empty if only the header guard encloses it.
  bool compiled = true;  // Whether any unit takes it.
  bool disabled = false; // Under `#if 0`.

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
  uint32_t build = 0;
  uint32_t entry = 0;         // Its place in the build's database, from 1.
  uint32_t searchPath = noId; // noId if the unit was not scanned.
  /// Only the views that differ from their file's usual one, so that units share their reach.
  std::vector<ViewId> unusualViews;
  std::vector<uint32_t> remarks;
  uint64_t commandHash = 0; // For the cache; 0 in a saved graph, as it depends on the checkout.

  bool scanned() const { return searchPath != noId; }
  auto operator<=>(const Unit&) const = default;
};

/// Every table is sorted, so equal input gives equal ids whatever the order of scanning.
struct IncludeGraph {
  std::vector<File> files;
  std::vector<Include> includes;
  std::vector<View> views;
  std::vector<ViewId> usualView; // By file; noId if no unit reaches it.
  std::vector<Unit> units;
  std::vector<std::string> builds;
  std::vector<SearchPath> searchPaths;
  std::vector<Remark> remarks;

  std::optional<FileId> find(std::string_view path) const;
  std::span<const Include> includesOf(FileId file) const;
  IncludeId idOf(const Include& include) const {
    return static_cast<IncludeId>(&include - includes.data());
  }
  const std::string& pathOf(FileId file) const { return files[file].path; }
  bool isCompiled(FileId file) const { return usualView[file] != noId; }
};

/// Unfolds units one after another, reusing its memory.
class UnitWalker {
public:
  explicit UnitWalker(const IncludeGraph& graph);

  /// One view for each file that the unit reaches, without entering those that `closed` marks.
  /// Valid until the next call.
  const std::vector<ViewId>& viewsOf(const Unit& unit, const std::vector<bool>* closed = nullptr);

private:
  const IncludeGraph& graph_;
  std::vector<ViewId> chosen_;
  std::vector<uint32_t> visitedIn_;
  uint32_t walk_ = 0;
  std::vector<ViewId> views_;
};

} // namespace incmap
