// Digests.h - What each file says about includes, remembered from run to run.
//
// Rules look at every file of a project, and most of a large tree is in no build. Lexing all of it
// for each run would cost far more than the scan, and keeping its macros far more memory. So a file
// is reduced once to the little that the rules need, and that is kept while its content stays.
#pragma once

#include "scan/store/FileRecords.h"

namespace incmap::inline scan {

/// Its text lives as long as the Digests that gave it.
struct Digest {
  /// An include, an import or a module declaration.
  struct Line {
    DirectiveKind kind = DirectiveKind::Include;
    unsigned line = 0;
    bool angled = false;
    bool importsHeader = false;
    bool disabled = false;
    bool isComputed = false;
    std::string_view spelling; // If it is computed, its macros.
    std::string_view condition;
  };
  /// A macro that a computed include could name.
  struct HeaderMacro {
    std::string_view name;
    std::string_view header; // With its quotes or brackets.
  };

  std::string_view refusal;
  std::vector<Line> lines;
  std::vector<HeaderMacro> headerMacros;
};

/// Shared, thread-safe.
class Digests {
public:
  /// Remembers nothing beyond this run.
  Digests() = default;
  /// `name` tells this project, or this state of it, from others.
  Digests(std::string cacheFolder, const std::string& name)
      : records_(std::move(cacheFolder), "digests " + name) {}

  /// `path` is the file's name in the graph.
  Digest of(std::string_view path, SourceFile& file, FileCache& files);
  /// For a file that may as well be data. False for one that is binary or very large.
  bool hasIncludes(std::string_view path, SourceFile& file, FileCache& files);
  /// How many digests were asked for, and how many of those had to be made.
  size_t used() const { return used_; }
  size_t lexed() const { return lexed_; }
  FileRecords& records() { return records_; }

private:
  FileRecords records_;
  std::atomic<size_t> used_ = 0;
  std::atomic<size_t> lexed_ = 0;
};

} // namespace incmap::inline scan
