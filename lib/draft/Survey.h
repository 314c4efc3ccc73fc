// Survey.h - A project's folders and includes, as its sources alone show them.
//
// A draft asks no build. A build compiles only some of the backends that are sought here, and the
// draft should not depend on which.
#pragma once

#include "graph/IncludeGraph.h"
#include "support/Diagnostic.h"
#include "support/Parallel.h"
#include "support/files/SourceTree.h"

#include <map>
#include <set>

namespace incmap::inline draft {

struct SurveyedFolder {
  std::set<std::string> children; // Their names.
  std::vector<FileId> files;      // In it and below it. Sorted.
  std::set<std::string> emptied;  // Other subfolders, whose files are all ignored.
  bool fitsGroup = false;         // Whether a `folders` pattern would take it.
};

/// Holds only what the rules will cover: no ignored files, and none in a build folder.
class Survey {
public:
  /// `builds` are absolute.
  Survey(const std::string& root, const std::vector<std::string>& builds, const SourceTree& tree,
         const Workers& workers);
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;

  /// By path; the root is "".
  const std::map<std::string, SurveyedFolder>& folders() const { return folders_; }
  const SurveyedFolder& at(const std::string& folder) const { return folders_.at(folder); }
  const std::string& pathOf(FileId file) const { return graph_.pathOf(file); }
  size_t fileIds() const { return graph_.files.size(); }

  /// These two have the includes between surveyed files, less those under `#if 0`.
  const std::vector<const Include*>& includesOf(FileId file) const { return includes_[file]; }
  const std::vector<const Include*>& includersOf(FileId file) const { return includers_[file]; }
  /// The starts, and all that they lead to through those includes.
  FileSet reachedFrom(const std::vector<FileId>& starts) const;
  /// The headers that a file names and the project lacks, as spelled.
  std::vector<std::string_view> foreignHeadersOf(FileId file) const;
  /// Clients do not count.
  size_t filesNaming(std::string_view foreignHeader) const { return foreign_.at(foreignHeader); }

  /// Whether the file is part of an example, a tool or the like.
  bool isClient(FileId file) const { return clients_[file]; }
  /// Whether the file defines `main`.
  bool isProgram(FileId file) const;
  /// The condition without which a source file has no code. Empty if there is none.
  Condition wrapperOf(FileId file) const;
  /// The folders of public headers: those named like include/, and all below them.
  const std::vector<std::string>& publicFolders() const { return publicFolders_; }

  std::vector<std::string> ignored;      // Path patterns for tests and for other people's code.
  std::vector<std::string> buildFolders; // Those in the root.
  Diagnostics unread;

private:
  void ignoreTestFiles(FileSet& surveyed);
  void addFile(FileId file);
  /// Empty if it cannot be read, which `unread` says.
  std::string textOfSource(FileId file) const;

  const SourceTree& tree_;
  std::string root_;
  IncludeGraph graph_;
  FileSet clients_;
  std::map<std::string, SurveyedFolder> folders_{{"", {}}};
  std::vector<std::string> publicFolders_;
  IdVector<FileId, std::vector<const Include*>> includes_;
  IdVector<FileId, std::vector<const Include*>> includers_;
  std::map<std::string_view, size_t> foreign_;
};

} // namespace incmap::inline draft
