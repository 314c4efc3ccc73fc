#include "scan/store/PackedGraph.h"

namespace incmap {
namespace {

template <typename IdType>
IdType unpackId(Unpacker& in) {
  const auto number = in.number<size_t>();
  return number == 0 ? IdType() : IdType(number - 1);
}

template <typename IdType>
std::vector<IdType> unpackIds(Unpacker& in) {
  std::vector<IdType> ids(in.number<size_t>());
  for (IdType& id : ids)
    id = unpackId<IdType>(in);
  return ids;
}

} // namespace

void packGraph(const IncludeGraph& graph, Packer& out) {
  const auto id = [&](auto each) { out.number(each == noId ? 0 : uint64_t{each.index()} + 1); };
  const auto text = [&](const std::string& each) { out.text(each); };
  out.list(graph.builds, text);
  out.list(graph.files, [&](const File& file) {
    out.text(file.path);
    out.word(file.hash);
  });
  out.list(graph.usualView, id);
  out.list(graph.includes, [&](const Include& include) {
    id(include.file);
    out.number(include.line);
    out.text(include.spelling.text());
    out.number(include.angled ? 1 : 0);
    id(include.target);
    out.text(include.condition.text());
    out.number(include.imported ? 1 : 0);
  });
  out.list(graph.views, [&](const View& view) {
    id(view.file);
    out.list(view.includes, id);
  });
  out.list(graph.searchPaths, [&](const SearchPath& path) {
    out.list(path.folders, text);
    out.number(path.firstAngled);
  });
  out.list(graph.remarks, [&](const Remark& remark) {
    out.number(static_cast<uint64_t>(remark.kind));
    out.text(remark.text);
    out.text(remark.file);
    out.number(remark.line);
  });
  out.list(graph.units, [&](const Unit& unit) {
    id(unit.source);
    id(unit.build);
    out.number(unit.entry);
    id(unit.searchPath);
    out.list(unit.unusualViews, id);
    out.list(unit.remarks, id);
    out.word(unit.commandHash);
  });
}

// The items of a braced list are evaluated in order.
IncludeGraph unpackGraph(Unpacker& in) {
  IncludeGraph graph;
  ConditionParser conditions;
  in.list(graph.builds, [&] { return in.string(); });
  in.list(graph.files, [&] { return File{in.string(), in.word()}; });
  in.list(graph.usualView, [&] { return unpackId<ViewId>(in); });
  in.list(graph.includes, [&] {
    return Include{.file = unpackId<FileId>(in),
                   .line = in.number<unsigned>(),
                   .spelling = in.text(),
                   .angled = in.number<bool>(),
                   .target = unpackId<FileId>(in),
                   .condition = conditions.parse(in.text()),
                   .imported = in.number<bool>()};
  });
  in.list(graph.views, [&] { return View{unpackId<FileId>(in), unpackIds<IncludeId>(in)}; });
  in.list(graph.searchPaths, [&] {
    SearchPath path;
    in.list(path.folders, [&] { return in.string(); });
    path.firstAngled = in.number<unsigned>();
    return path;
  });
  in.list(graph.remarks, [&] {
    return Remark{in.number<RemarkKind>(), in.string(), in.string(), in.number<unsigned>()};
  });
  in.list(graph.units, [&] {
    return Unit{.source = unpackId<FileId>(in),
                .build = unpackId<BuildId>(in),
                .entry = in.number<uint32_t>(),
                .searchPath = unpackId<SearchPathId>(in),
                .unusualViews = unpackIds<ViewId>(in),
                .remarks = unpackIds<RemarkId>(in),
                .commandHash = in.word()};
  });
  graph.indexIncludes();
  return graph;
}

} // namespace incmap
