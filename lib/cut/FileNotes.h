// FileNotes.h - What a file's own text says about its includes: their conditions, and the pragmas
// of include-what-you-use.
#pragma once

#include "cut/parse/UnitMeaning.h"
#include "cut/patch/Branches.h"
#include "support/OnceMap.h"

#include <set>

namespace incmap::inline cut {

struct IwyuPragmas {
  std::set<unsigned> kept;     // Lines, like `exported`.
  std::set<unsigned> exported; // Whoever includes the file may count on these.
  bool isAlwaysKept = false;
  bool isPrivate = false;
  std::string publicHeader; // What to include in its place, with quotes or angle brackets.
};

IwyuPragmas readIwyuPragmas(std::string_view text);

/// A piece of another file, which may stand in the middle of a function.
bool isFragment(std::string_view path);

/// Shared, thread-safe. A file that cannot be read says nothing.
class FileNotes {
public:
  explicit FileNotes(FileCache& files) : files_(files) {}

  /// Empty if it cannot be read.
  std::string textOf(const SourceFile& file);
  const IwyuPragmas& pragmasOf(const SourceFile& file);
  const Branches& branchesOf(const SourceFile& file);
  Condition conditionAt(Place place) { return branchesOf(*place.file).conditionAt(place.line); }
  /// Whether `user` should not include the header itself: by a pragma, or by the names that
  /// libraries give to their inner parts.
  bool isPrivate(const SourceFile& header, const SourceFile& user);

private:
  FileCache& files_;
  OnceMap<IwyuPragmas> pragmas_;
  OnceMap<std::unique_ptr<Branches>> branches_;
};

} // namespace incmap::inline cut
