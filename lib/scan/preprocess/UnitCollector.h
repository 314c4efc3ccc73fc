// UnitCollector.h - Adds each unit's includes to the graph, keeping only what concerns the project.
#pragma once

#include "graph/GraphBuilder.h"
#include "scan/preprocess/SoughtNames.h"
#include "scan/preprocess/UnitIncludes.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>

namespace incmap {

/// Shared, thread-safe.
class UnitCollector {
public:
  /// `keepsOutside` keeps the includes between files outside the root too.
  UnitCollector(GraphBuilder& builder, SoughtNames& sought, FileCache& files, bool keepsOutside)
      : builder_(builder), sought_(sought), files_(files), keepsOutside_(keepsOutside) {}

  /// `source` is the unit's real path, or its path as given if there is no such file.
  void add(const std::string& source, UnitFacts facts, UnitIncludes found);

  /// Notes names that any unit may depend on.
  void addSought(llvm::ArrayRef<NameKey> names);
  /// Notes what these looked for, as add() does.
  void addSought(const UnitIncludes& found);

private:
  FileId idOf(SourceFile* file);
  IncludeId idOf(const RecordedInclude& include);

  GraphBuilder& builder_;
  SoughtNames& sought_;
  FileCache& files_;
  bool keepsOutside_;
  std::mutex soughtLock_;
  llvm::DenseSet<uint32_t> outsideSpellings_; // By id; those that `sought_` has.
  std::mutex lock_;
  llvm::DenseMap<const SourceFile*, FileId> fileIds_;
  llvm::DenseMap<std::tuple<const SourceFile*, const SourceFile*, uint32_t, unsigned>, IncludeId>
      includeIds_;
  std::map<const SourceFile*, std::map<unsigned, Condition>> conditions_; // By line.
};

} // namespace incmap
