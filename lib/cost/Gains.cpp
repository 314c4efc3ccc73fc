#include "cost/Gains.h"

#include <algorithm>

namespace incmap::inline cost {
namespace {

/// Sets each unit of the later graph against its earlier self.
class GainFinder {
public:
  GainFinder(const SizedGraph& earlier, const SizedGraph& later,
             llvm::function_ref<std::string(const std::string&)> earlierName)
      : earlier_(earlier), later_(later), earlierWalker_(earlier.graph), laterWalker_(later.graph),
        readBy_(earlier.graph.files.size()), reached_(later.graph.files.size()) {
    for (const File& file : later.graph.files)
      earlierIds_.add(earlier.graph.find(earlierName(file.path)).value_or(noId));
    for (const Unit& unit : earlier.graph.units)
      unpaired_.emplace(Key(unit.source, earlier.graph.builds[unit.build]), &unit);
  }

  Gains run() && {
    for (const UnitId unit : later_.graph.units.ids()) {
      markWhatWasRead(unit);
      weigh(unit);
    }
    return std::move(gains_);
  }

private:
  using Key = std::pair<FileId, std::string_view>; // A source and its build.

  /// How a unit first gets to a file.
  struct Arrival {
    UnitId unit = noId;
    IncludeId by = noId;
  };

  /// Entries move in a database, so the units of one source and build are paired in their order.
  void markWhatWasRead(UnitId id) {
    const Unit& unit = later_.graph.units[id];
    const Key key(earlierIds_[unit.source], later_.graph.builds[unit.build]);
    if (const auto old = unpaired_.lower_bound(key); old != unpaired_.end() && old->first == key)
      for (const ViewId view : earlierWalker_.viewsOf(*unpaired_.extract(old).mapped()))
        readBy_[earlier_.graph.views[view].file] = id;
  }

  bool wasRead(FileId file, UnitId unit) const {
    return earlierIds_[file] != noId && readBy_[earlierIds_[file]] == unit;
  }

  void weigh(UnitId unit) {
    const IncludeGraph& graph = later_.graph;
    const std::vector<ViewId>& views = laterWalker_.viewsOf(graph.units[unit]);
    std::vector<FileId> gained;
    for (const ViewId view : views) {
      const FileId file = graph.views[view].file;
      const uint64_t size = later_.sizes[file];
      gains_.input += size;
      if (!wasRead(file, unit))
        gained.push_back(file);
      else if (const uint64_t old = earlier_.sizes[earlierIds_[file]]; size > old)
        add(unit, {file, 0}, size - old, {});
    }
    if (gained.empty())
      return;
    reached_[graph.units[unit].source] = {unit, noId};
    for (const ViewId view : views)
      for (const IncludeId id : graph.views[view].includes)
        if (const FileId target = graph.includes[id].target;
            target != noId && reached_[target].unit != unit)
          reached_[target] = {unit, id};
    for (const FileId file : gained)
      blame(unit, file);
  }

  /// Nobody can edit a line outside the project, so the last one in it stands for those.
  void blame(UnitId unit, FileId file) {
    const IncludeGraph& graph = later_.graph;
    std::vector<IncludeId> chain;
    for (IncludeId by = reached_[file].by; by != noId; by = reached_[graph.includes[by].file].by)
      chain.push_back(by);
    std::ranges::reverse(chain);
    const auto leaves = std::ranges::find_if(
        chain, [&](IncludeId id) { return !wasRead(graph.includes[id].target, unit); });
    chain.erase(std::ranges::next(leaves, 1, chain.end()), chain.end());
    while (!chain.empty() && (graph.includes[chain.back()].forced() ||
                              !graph.files[graph.includes[chain.back()].file].inProject()))
      chain.pop_back();
    add(unit,
        chain.empty()
            ? std::pair(graph.units[unit].source, 0U)
            : std::pair(graph.includes[chain.back()].file, graph.includes[chain.back()].line),
        later_.sizes[file], chain);
  }

  void add(UnitId unit, std::pair<FileId, unsigned> place, uint64_t bytes,
           const std::vector<IncludeId>& chain) {
    Gain& gain = gains_.byLine[place];
    gain.bytes += bytes;
    if (gain.units.empty())
      gain.chain = chain;
    if (gain.units.empty() || gain.units.back() != unit)
      gain.units.push_back(unit);
  }

  const SizedGraph& earlier_;
  const SizedGraph& later_;
  UnitWalker earlierWalker_;
  UnitWalker laterWalker_;
  IdVector<FileId, FileId> earlierIds_;
  std::multimap<Key, const Unit*> unpaired_;
  IdVector<FileId, UnitId> readBy_; // For each earlier file: the last unit whose earlier self did.
  IdVector<FileId, Arrival> reached_;
  Gains gains_;
};

} // namespace

uint64_t Gains::bytesAt(std::optional<FileId> file, unsigned line) const {
  const auto gain = file ? byLine.find({*file, line}) : byLine.end();
  return gain != byLine.end() ? gain->second.bytes : 0;
}

Gains findGains(const SizedGraph& earlier, const SizedGraph& later,
                llvm::function_ref<std::string(const std::string&)> earlierName) {
  return GainFinder(earlier, later, earlierName).run();
}

} // namespace incmap::inline cost
