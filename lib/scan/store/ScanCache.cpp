#include "scan/store/ScanCache.h"

#include "scan/store/PackedFields.h"
#include "support/Collections.h"
#include "support/Path.h"

#include <algorithm>

namespace incmap::inline scan {
namespace {

/// What one path led to.
struct Probe {
  std::string_view path;
  bool anyCase = false;
  PathKind kind = PathKind::Absent;
  std::string_view realPath; // Empty if it is the path itself.
  FileVersion version;       // If the file was read.
  bool hasTwin = false;
  const SourceFile* now = nullptr;
};

struct Listing {
  std::string_view folder;
  std::vector<NameKey> names = {};
};

std::string_view otherNameOf(std::string_view path, const PathEntry& entry) {
  return entry.realPath == path ? std::string_view() : entry.realPath;
}

void packProbe(std::string_view path, const PathEntry& entry, bool anyCase, Packer& out) {
  const FileVersion version =
      entry.file != nullptr && !anyCase ? FileCache::knownVersion(*entry.file) : FileVersion();
  out.text(path);
  out.number(anyCase ? 1 : 0);
  out.number(static_cast<uint64_t>(entry.kind));
  out.text(otherNameOf(path, entry));
  out.word(version.hash);
  out.word(version.stamp);
  out.value(entry.file != nullptr && entry.file->hasTwin);
}

IncludeGraph unpackGraph(Unpacker& in) {
  IncludeGraph graph;
  ConditionParser conditions;
  in.read(graph,
          llvm::makeVisitor(
              [](Spelling& spelling, std::string_view text) { spelling = text; },
              [&](Condition& each, std::string_view text) { each = conditions.parse(text); }));
  return graph;
}

Probe unpackProbe(Unpacker& in) {
  return {in.text(),
          in.number<bool>(),
          in.number<PathKind>(),
          in.text(),
          FileVersion{in.word(), in.word()},
          in.number<bool>()};
}

/// How the disk differs from what the cache says of it. Asking again also carries these facts over
/// to the next cache. Shared, thread-safe.
class Differences {
public:
  explicit Differences(FileCache& files) : files_(files) {}

  void check(Probe& probe) {
    const PathEntry& entry =
        files_.probe(probe.path, probe.anyCase ? PathRules::AnyCase : PathRules::Exact);
    if (entry.kind != probe.kind || otherNameOf(probe.path, entry) != probe.realPath) {
      const std::scoped_lock guard(lock_);
      addProbed(nameOf(probe.path));
      moved.push_back(files_.nameInGraph(probe.realPath.empty() ? probe.path : probe.realPath));
    } else if (probe.version.hash != 0) {
      probe.now = entry.file;
      if (files_.hash(*entry.file, probe.version) != probe.version.hash) {
        const std::scoped_lock guard(lock_);
        edited.push_back(files_.nameInGraph(entry.realPath));
      }
      if (const uint64_t stamp = entry.file->stamp; stamp != 0 && stamp != probe.version.stamp)
        hasNewStamps = true;
    }
  }

  void check(const Listing& listing) {
    const PathEntry& folder = files_.probe(listing.folder);
    // A name that has gone matters only if it was probed.
    const FolderIndex::Names now = files_.folders().namesIn(folder);
    const std::scoped_lock guard(lock_);
    if (now)
      std::ranges::set_difference(*now, listing.names, std::inserter(names, names.end()));
    else
      addProbed(nameOf(listing.folder));
  }

  std::set<NameKey> names;         // That now lead elsewhere in some folder.
  std::vector<std::string> moved;  // What those led to, named as the graph names files.
  std::vector<std::string> edited; // Named likewise.
  std::atomic<bool> hasNewStamps = false;

private:
  void addProbed(std::string_view name) {
    names.insert({keyOfName(name), asLaterSegment(keyOfName(name))});
  }

  FileCache& files_;
  std::mutex lock_;
};

/// Empty if the graph does not tell which units the differences bear on.
std::optional<FileSet> filesAffected(const Differences& differences, const IncludeGraph& graph,
                                     const SoughtNames& sought) {
  FileSet affected(graph.files.size());
  for (const std::string& path : differences.edited) {
    // Such as a system header, a header map or an overlay.
    const std::optional<FileId> id = graph.find(path);
    if (isAbsolute(path) || !id)
      return std::nullopt;
    affected[*id] = true;
  }
  if (differences.names.empty())
    return affected;
  const auto differs = [&](NameKey name) { return differences.names.contains(name); };
  if (std::ranges::any_of(sought.byAnyUnit, differs))
    return std::nullopt;
  for (const std::string& path : differences.moved)
    if (const std::optional<FileId> id = graph.find(path))
      affected[*id] = true;
  for (const auto& [path, name] : sought.byFile)
    if (const std::optional<FileId> id = differs(name) ? graph.find(path) : std::nullopt)
      affected[*id] = true;
  for (const Include& include : graph.includes)
    if (std::ranges::any_of(keysOfPath(include.spelling.text()), differs))
      affected[include.file] = true;
  return affected;
}

} // namespace

CachedScan ScanCache::load(const Workers& workers) {
  const std::string_view content = file_.read();
  if (content.empty())
    return {};
  Unpacker in(content);
  std::vector<Probe> probes;
  in.list([&] { probes.push_back(unpackProbe(in)); });
  in.list([&] { probes.push_back(unpackProbe(in)); });
  std::vector<Listing> listings;
  in.list([&] {
    Listing& listing = listings.emplace_back(Listing{in.text()});
    in.list([&] { listing.names.push_back(in.number()); });
  });
  SoughtNames earlier;
  in.list([&] { earlier.byAnyUnit.insert(in.number()); });
  in.list([&] { earlier.byFile.insert({in.string(), in.number()}); });

  CachedScan cached;
  Differences differences(files_);
  workers.run("checking the cache", 1 + probes.size() + listings.size(),
              [&](size_t index, unsigned) {
                if (index == 0)
                  cached.graph = unpackGraph(in);
                else if (index <= probes.size())
                  differences.check(probes[index - 1]);
                else
                  differences.check(listings[index - 1 - probes.size()]);
              });
  for (const Probe& probe : probes) // Hard links are one file to `#pragma once`.
    if (probe.now != nullptr && probe.now->hasTwin != probe.hasTwin)
      differences.edited.push_back(files_.nameInGraph(probe.now->path));
  std::optional<FileSet> affected = filesAffected(differences, cached.graph, earlier);
  if (!affected)
    return {};
  cached.edited = std::move(*affected);
  cached.hasOldFacts = differences.hasNewStamps;
  cached.sought = std::move(earlier);
  return cached;
}

std::string ScanCache::store(const IncludeGraph& graph, const SoughtNames& sought) {
  Packer out;
  const auto number = [&](NameKey name) { out.number(name); };
  out.list(files_.probedPaths(),
           [&](const auto& probe) { packProbe(probe.first, *probe.second, false, out); });
  out.list(files_.probedInAnyCase(),
           [&](const auto& probe) { packProbe(probe.first, *probe.second, true, out); });
  std::vector<Listing> listings;
  for (const auto& [folder, names] : files_.folders().listings())
    if (names)
      listings.push_back({folder->realPath, *names});
  out.list(listings, [&](const Listing& listing) {
    out.text(listing.folder);
    out.list(listing.names, number);
  });
  out.list(sought.byAnyUnit, number);
  out.list(sought.byFile, [&](const auto& test) {
    out.text(test.first);
    out.number(test.second);
  });
  out.value(graph);
  return file_.write(out.bytes());
}

} // namespace incmap::inline scan
