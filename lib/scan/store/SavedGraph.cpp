#include "scan/store/SavedGraph.h"

#include "graph/GraphBuilder.h"
#include "support/Error.h"
#include "support/Json.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>

namespace incmap::inline scan {
namespace {

namespace json = llvm::json;

constexpr std::string_view formatName = "incmap-graph";
constexpr int64_t formatVersion = 1;
constexpr std::string_view remedy = "write it again with incmap scan -o";
constexpr auto remarkKinds = std::to_array<std::string_view>(
    {"unchecked", "skipped", "missing-header", "dropped-flag", "warning", "note"});

template <typename Tag>
json::Value idOrNull(Id<Tag> id) {
  return id == noId ? json::Value(nullptr) : json::Value(id.index());
}

template <typename Tag>
json::Array idList(const std::vector<Id<Tag>>& ids) {
  return json::Array(llvm::map_range(ids, idOrNull<Tag>));
}

json::Value hashText(uint64_t hash) {
  return hash == 0 ? "" : llvm::utohexstr(hash, true);
}

/// Names are bytes, and JSON wants UTF-8: any other is written as an object with its bytes in hex.
json::Value exactText(const std::string& text) {
  if (json::isUTF8(text))
    return text;
  return json::Object{{"bytes", llvm::toHex(text)}};
}

/// One row to a line, so that the file diffs well.
template <typename Rows, typename ToJson>
void writeTable(std::string& text, std::string_view name, const Rows& rows, ToJson toJson) {
  text += fmt::format(",\n\"{}\": [", name);
  std::string_view before = "\n";
  for (const auto& row : rows) {
    text.append(before).append(compactJson(toJson(row)));
    before = ",\n";
  }
  text += "\n]";
}

std::string writeTables(const IncludeGraph& graph, const SavedGraph& saved) {
  std::string text = fmt::format(R"({{"format": "{}", "version": {})", formatName, formatVersion);
  if (graph.hasOutsideIncludes)
    text += R"(, "outside_includes": true)";
  if (!saved.commit.empty())
    text += R"(, "commit": )" + compactJson(jsonText(saved.commit));
  writeTable(text, "shards", saved.shards, [](const Shard& shard) {
    return json::Array{shard.index, shard.count, hashText(shard.plan)};
  });
  writeTable(text, "builds", graph.builds, exactText);
  writeTable(text, "files", graph.files, [&](const File& file) {
    return json::Array{exactText(file.path), hashText(file.hash),
                       idOrNull(graph.usualView[graph.files.idOf(file)])};
  });
  writeTable(text, "includes", graph.includes, [](const Include& include) {
    json::Array row{include.file.index(),
                    include.line,
                    exactText(include.spelling.str()),
                    include.angled,
                    idOrNull(include.target),
                    exactText(include.condition.text())};
    if (include.imported) // Readers pass over columns that they do not know.
      row.push_back(true);
    return row;
  });
  writeTable(text, "views", graph.views, [](const View& view) {
    return json::Array{view.file.index(), idList(view.includes)};
  });
  writeTable(text, "search_paths", graph.searchPaths, [](const SearchPath& path) {
    json::Array folders;
    for (const std::string& folder : path.folders)
      folders.push_back(exactText(folder));
    return json::Array{path.firstAngled, std::move(folders)};
  });
  writeTable(text, "remarks", graph.remarks, [](const Remark& remark) {
    return json::Array{jsonText(remarkKinds[static_cast<size_t>(remark.kind)]),
                       exactText(remark.text), exactText(remark.file), remark.line};
  });
  writeTable(text, "units", graph.units, [](const Unit& unit) {
    return json::Array{unit.source.index(),       unit.build.index(),        unit.entry,
                       idOrNull(unit.searchPath), idList(unit.unusualViews), idList(unit.remarks),
                       hashText(unit.commandHash)};
  });
  return text + "}\n";
}

template <typename Rename>
void renamePaths(IncludeGraph& graph, Rename rename) {
  for (File& file : graph.files)
    rename(file.path);
  for (SearchPath& path : graph.searchPaths)
    std::ranges::for_each(path.folders, rename);
  for (Remark& remark : graph.remarks)
    rename(remark.file);
  sortTables(graph);
  std::ranges::sort(graph.units);
}

class Reader {
public:
  Reader(const json::Object& tables, const std::string& path) : tables_(tables), path_(path) {}

  SavedGraph read() const {
    SavedGraph saved;
    IncludeGraph& graph = saved.graph;
    graph.hasOutsideIncludes = tables_.getBoolean("outside_includes") == true;
    saved.commit = tables_.getString("commit").value_or("");
    forRows("shards", 3, [&](const json::Array& row) {
      const unsigned count = number(row[1], 1U << 16);
      saved.shards.push_back({number(row[0], count + 1), count, hash(row[2])});
    });
    for (const json::Value& build : table("builds"))
      graph.builds.add(text(build));
    const size_t files = table("files").size();
    const size_t views = table("views").size();
    forRows("files", 3, [&](const json::Array& row) {
      graph.files.add({text(row[0]), hash(row[1])});
      graph.usualView.add(optionalId<ViewId>(row[2], views));
    });
    forRows("includes", 6, [&](const json::Array& row) {
      graph.includes.add({.file = id<FileId>(row[0], files),
                          .line = number(row[1]),
                          .spelling = text(row[2]),
                          .angled = row[3].getAsBoolean() == true,
                          .target = optionalId<FileId>(row[4], files),
                          .condition = Condition::parse(text(row[5])),
                          .imported = row.size() > 6 && row[6].getAsBoolean() == true});
    });
    forRows("views", 2, [&](const json::Array& row) {
      graph.views.add({id<FileId>(row[0], files), ids<IncludeId>(row[1], graph.includes.size())});
    });
    forRows("search_paths", 2, [&](const json::Array& row) {
      SearchPath path;
      for (const json::Value& folder : array(row[1]))
        path.folders.push_back(text(folder));
      path.firstAngled = number(row[0], path.folders.size() + 1);
      graph.searchPaths.add(std::move(path));
    });
    forRows("remarks", 4, [&](const json::Array& row) {
      const auto* kind = std::ranges::find(remarkKinds, text(row[0]));
      require(kind != remarkKinds.end());
      graph.remarks.add({static_cast<RemarkKind>(kind - remarkKinds.begin()), text(row[1]),
                         text(row[2]), number(row[3])});
    });
    forRows("units", 7, [&](const json::Array& row) {
      graph.units.add({.source = id<FileId>(row[0], files),
                       .build = id<BuildId>(row[1], graph.builds.size()),
                       .entry = number(row[2]),
                       .searchPath = optionalId<SearchPathId>(row[3], graph.searchPaths.size()),
                       .unusualViews = ids<ViewId>(row[4], views),
                       .remarks = ids<RemarkId>(row[5], graph.remarks.size()),
                       .commandHash = hash(row[6])});
    });
    for (const FileId file : graph.files.ids())
      require(!graph.isCompiled(file) || graph.views[graph.usualView[file]].file == file);
    return saved;
  }

private:
  [[noreturn]] void reject() const { fail(path_, "is a damaged graph; {}", remedy); }
  void require(bool sound) const {
    if (!sound)
      reject();
  }

  const json::Array& array(const json::Value& value) const {
    const json::Array* items = value.getAsArray();
    if (items == nullptr)
      reject();
    return *items;
  }

  const json::Array& table(llvm::StringRef name) const {
    const json::Value* rows = tables_.get(name);
    if (rows == nullptr)
      reject();
    return array(*rows);
  }

  void forRows(llvm::StringRef name, size_t columns,
               llvm::function_ref<void(const json::Array&)> take) const {
    for (const json::Value& row : table(name)) {
      require(array(row).size() >= columns);
      take(array(row));
    }
  }

  uint32_t number(const json::Value& value, size_t end = UINT32_MAX) const {
    const int64_t integer = value.getAsInteger().value_or(-1);
    require(integer >= 0 && static_cast<size_t>(integer) < end);
    return static_cast<uint32_t>(integer);
  }

  template <typename IdType>
  IdType id(const json::Value& value, size_t end) const {
    return IdType(number(value, end));
  }

  template <typename IdType>
  IdType optionalId(const json::Value& value, size_t end) const {
    return value.getAsNull() ? IdType() : id<IdType>(value, end);
  }

  template <typename IdType>
  std::vector<IdType> ids(const json::Value& value, size_t end) const {
    std::vector<IdType> all;
    for (const json::Value& each : array(value))
      all.push_back(id<IdType>(each, end));
    return all;
  }

  std::string text(const json::Value& value) const {
    if (const auto plain = value.getAsString())
      return plain->str();
    std::string bytes;
    const json::Object* object = value.getAsObject();
    require(object != nullptr &&
            llvm::tryGetFromHex(object->getString("bytes").value_or("?"), bytes));
    return bytes;
  }

  uint64_t hash(const json::Value& value) const {
    const std::string digits = text(value);
    uint64_t parsed = 0;
    require(digits.empty() || llvm::to_integer(digits, parsed, 16));
    return parsed;
  }

  const json::Object& tables_;
  const std::string& path_;
};

} // namespace

std::string portablePath(const std::string& path, const std::string& root) {
  const std::string_view parent = parentOf(root);
  if (!isAbsolute(path) || parent == "/" || !isUnder(path, parent))
    return path;
  return relativePath(path, root);
}

std::string writeGraph(const SavedGraph& saved, const std::string& root) {
  IncludeGraph graph = saved.graph;
  for (Unit& unit : graph.units)
    unit.commandHash = 0;
  renamePaths(graph, [&](std::string& path) { path = portablePath(path, root); });
  GraphBuilder canonical; // Which view is the usual one goes by the order of names.
  canonical.addUnitsOf(graph);
  graph = std::move(canonical).finish();
  graph.hasOutsideIncludes = saved.graph.hasOutsideIncludes;
  return writeTables(graph, saved);
}

bool looksLikeSavedGraph(std::string_view text) {
  return trimmed(text).starts_with('{') && contains(text, fmt::format("\"{}\"", formatName));
}

SavedGraph parseGraph(std::string_view text, const std::string& path, const std::string& root) {
  SavedGraph saved =
      Reader(parseVersionedJson(text, path, formatName, formatVersion, remedy), path).read();
  if (!root.empty()) {
    renamePaths(saved.graph, [&](std::string& name) {
      if (name == ".." || name.starts_with("../"))
        name = withoutDots(joinPath(root, name));
    });
  }
  return saved;
}

} // namespace incmap::inline scan
