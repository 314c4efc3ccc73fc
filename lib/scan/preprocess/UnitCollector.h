// UnitCollector.h - Adds each unit's includes to the graph, keeping only what concerns the project.
#pragma once

#include "graph/GraphBuilder.h"
#include "scan/Scan.h"
#include "scan/preprocess/SoughtNames.h"
#include "scan/preprocess/UnitIncludes.h"
#include "source/Concealer.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>

namespace incmap::inline scan {

/// Shared, thread-safe.
class UnitCollector {
public:
  UnitCollector(GraphBuilder& builder, SoughtNames& sought, FileCache& files,
                const ScanRequest& request)
      : builder_(builder), sought_(sought), files_(files), request_(request), concealer_(files) {}

  /// `source` is the unit's real path, or its path as given if there is no such file. `flags` are
  /// those of its preprocessor.
  void add(const std::string& source, const std::vector<std::string>& flags, UnitFacts facts,
           UnitIncludes found);

  /// Notes names that any unit may depend on.
  void addSought(llvm::ArrayRef<NameKey> names);
  /// Notes what these looked for, as add() does.
  void addSought(const UnitIncludes& found);

private:
  void concealMissing(UnitIncludes& found, const std::vector<std::string>& flags);
  FileId idOf(SourceFile* file);
  IncludeId idOf(const RecordedInclude& include);

  GraphBuilder& builder_;
  SoughtNames& sought_;
  FileCache& files_;
  const ScanRequest& request_;
  Concealer concealer_;
  std::mutex soughtLock_;
  llvm::DenseSet<uint32_t> outsideSpellings_; // By id; those that `sought_` has.
  std::mutex lock_;
  llvm::DenseMap<const SourceFile*, FileId> fileIds_;
  llvm::DenseMap<std::tuple<const SourceFile*, const SourceFile*, uint32_t, unsigned>, IncludeId>
      includeIds_;
  std::map<const SourceFile*, std::map<unsigned, Condition>> conditions_; // By line.
};

} // namespace incmap::inline scan
