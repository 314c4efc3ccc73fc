// SourceIndex.h - What a symbolic walk has to know about files before it enters them.
//
// Most headers have no bearing on a given chain. To pass them by, the walk must know which files
// could change a macro. That is learned only for the files that some walk can reach.
#pragma once

#include "graph/IncludeGraph.h"
#include "scan/preprocess/HeaderLookup.h"
#include "scan/unseen/Namesakes.h"
#include "source/Expansion.h"
#include "source/FileCache.h"
#include "source/HeaderGuard.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringMap.h>

#include <algorithm>
#include <functional>
#include <unordered_map>

namespace incmap::inline latent {

/// What the rules know of the project.
struct ProjectLayout {
  std::vector<std::string> buildFolders;     // Named as the graph names files.
  std::function<size_t(FileId)> componentOf; // 0 for none.
  std::function<Condition(FileId)> assumptionOf;
};

/// What a header that nobody can read may do to macros.
enum class Unseen : uint8_t { Nothing, Defines, Overrules };

class SourceIndex {
public:
  struct Entry {
    const LexedFile* lexed = nullptr; // Null if the file cannot be read.
    HeaderGuard guard;
    bool isOpaque = false; // It lies outside the root, and no build generates it.
    bool hasErrors = false;
    bool isWrittenByBuild = false;
    /// Another search path would find another of the project's headers in its place.
    bool hasRivals = false;
    Unseen leadsTo = Unseen::Nothing; // At any depth.

    /// What including the file may do to macros, unseen.
    Unseen effect() const {
      return std::max(leadsTo, hasRivals ? Unseen::Defines : Unseen::Nothing);
    }
    const Directive* sureGuard() const { return guard.isSure ? guard.branch : nullptr; }
  };

  SourceIndex(const IncludeGraph& graph, FileCache& files, ProjectLayout layout);

  const IncludeGraph& graph() const { return graph_; }
  const ProjectLayout& layout() const { return layout_; }
  /// See Dispatchers.h. A walk takes these for headers that nobody can read.
  const std::vector<IncludeId>& dispatched() const { return dispatched_; }
  bool isDispatched(const Include& include) const {
    return std::ranges::binary_search(dispatched_, graph_.idOf(include));
  }
  /// Indexes the file and all that it leads to. The calls below are about such files.
  void add(FileId start);
  const Entry& operator[](FileId file) const { return entries_[file]; }

  /// The files, opaque ones aside, that change the macro or that test it above an #error.
  std::span<const FileId> filesConcerning(const std::string& macro) const;
  /// Whether an opaque file changes the macro, or any header that it names in any branch does.
  bool mayChange(FileId opaque, const std::string& macro);
  /// Whether another build could write the file otherwise.
  bool isGenerated(FileId file);
  const MacroDefinition& definitionOf(const Directive& define);
  const Condition& conditionOf(const Directive& branch) {
    return conditions_.parse(branch.text.text());
  }

  /// Of the includes at one line, those that units like `start`'s take: its own, or else those of
  /// its component.
  std::vector<IncludeId> takenFrom(FileId start, std::span<const Include> variants);
  /// Whether only the component that owns the include's target has been seen to take it.
  bool isOwnChoice(const Include& include);
  /// Whether a file of another component than the target's has a name that fits the include too.
  bool mayLeadToOtherComponent(const Include& include);
  /// Whether every search path, or none, has the header that `includer` asks for. Empty if some do.
  std::optional<bool> hasHeader(FileId includer, std::string_view name, bool angled);

private:
  void read(FileId file);
  bool hasRivals(const Include& include);
  const Namesakes::Paths& namesakesOf(const Include& include);
  bool looksGenerated(const std::string& path);
  SourceFile* sourceOf(FileId file);
  const std::vector<SourceFile*>& headersNamedBy(SourceFile& file);
  const std::vector<FileId>& sourcesTaking(const Include& include);

  const IncludeGraph& graph_;
  FileCache& files_;
  ProjectLayout layout_;
  std::vector<IncludeId> dispatched_;
  IdVector<FileId, Entry> entries_;
  FileSet isAdded_;
  std::optional<Namesakes> namesakes_;
  llvm::StringMap<std::vector<FileId>> concerning_;
  std::map<FileId, bool> isGenerated_;
  std::unordered_map<uint32_t, MacroDefinition> definitions_; // By the id of their text.
  ConditionParser conditions_;
  std::map<IncludeId, std::vector<FileId>> sourcesTaking_;

  HeaderLookup outside_; // In the folders outside the root, of all search paths.
  std::unordered_map<const SourceFile*, std::vector<SourceFile*>> headersNamed_;
  llvm::DenseMap<uint32_t, std::vector<SourceFile*>> opaqueChangers_; // By the macro's id.
  std::map<FileId, llvm::SetVector<SourceFile*>> namedFrom_;          // At any depth.
};

} // namespace incmap::inline latent
