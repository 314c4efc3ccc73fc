// Graphviz's own parser reads the text, but it keeps no lines. So each `->` is first rewritten to
// pass through a marker node that is named for its place: `a -> b` becomes `a -> MARK12 -> b`. The
// ends of an arrow are then the neighbours of its marker. In a comment a marker does no harm, and
// from a string it is taken out again.
#include "diagram/Diagram.h"

#include "support/Error.h"
#include "support/Text.h"

#include <graphviz/cgraph.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringExtras.h>

#include <map>
#include <memory>
#include <mutex>

namespace incmap::inline diagram {
namespace {

constexpr llvm::StringLiteral arrowMark = "incmap_arrow_at_";

std::string withMarkers(llvm::StringRef text) {
  std::string marked;
  size_t from = 0;
  for (size_t at = text.find("->"); at != llvm::StringRef::npos; at = text.find("->", at + 2)) {
    if (at > 0 && text[at - 1] == '-') // It ends a comment in an HTML label.
      continue;
    marked += text.slice(std::exchange(from, at), at);
    marked += fmt::format("->{}{}", arrowMark.str(), at);
  }
  return marked += text.substr(from);
}

std::string withoutMarkers(llvm::StringRef text) {
  std::string plain;
  for (size_t at = text.find(arrowMark); at != llvm::StringRef::npos; at = text.find(arrowMark)) {
    plain += text.take_front(at).rtrim("->");
    text = text.drop_front(at + arrowMark.size()).drop_while(llvm::isDigit);
  }
  return plain += text;
}

std::string attributeOf(void* object, std::string name) {
  const char* value = agget(object, name.data());
  return value != nullptr ? withoutMarkers(value) : "";
}

std::string labelOf(void* object) {
  std::string name = "label";
  char* label = agget(object, name.data());
  if (label == nullptr)
    return "";
  const std::string text = withoutMarkers(label);
  if (aghtmlstr(label) != 0)
    return plainLabel(text, /*hasTags=*/true);
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    const bool isEscape = text[at] == '\\' && at + 1 < text.size();
    const char c = text[isEscape ? ++at : at];
    if (isEscape && c == 'N')
      plain += withoutMarkers(agnameof(object));
    else
      plain += isEscape && llvm::StringRef("nlr").contains(c) ? ' ' : c;
  }
  return plainLabel(plain, /*hasTags=*/false);
}

using DotGraph = std::unique_ptr<Agraph_t, decltype(&agclose)>;

/// Graphviz's parser, whose state is global, for the time of one text.
class DotParser {
public:
  explicit DotParser(std::string text) : text_(std::move(text)), rest_(text_) {
    messages().clear();
    io().afread = [](void* self, char* buffer, int size) {
      llvm::StringRef& rest = static_cast<DotParser*>(self)->rest_;
      const llvm::StringRef part = rest.take_front(static_cast<size_t>(size));
      std::ranges::copy(part, buffer);
      rest = rest.drop_front(part.size());
      return static_cast<int>(part.size());
    };
    agseterrf([](char* message) { // NOLINT(readability-non-const-parameter)
      messages() += message;
      return 0;
    });
  }

  /// Null after the last graph, or after an error.
  DotGraph next() {
    static Agdisc_t discipline = AgDefaultDisc;
    discipline.io = &io();
    return {agread(this, &discipline), agclose};
  }

  static std::string& messages() {
    static std::string all;
    return all;
  }

private:
  static Agiodisc_t& io() {
    static Agiodisc_t functions = AgIoDisc;
    return functions;
  }
  static std::mutex& mutex() {
    static std::mutex only;
    return only;
  }

  std::scoped_lock<std::mutex> lock_{mutex()};
  std::string text_;
  llvm::StringRef rest_;
};

class DotDiagram {
public:
  DotDiagram(std::string_view text, unsigned firstLine, const std::string& path)
      : text_(text), firstLine_(firstLine), path_(path) {
    for (size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
      lineEnds_.push_back(at);
  }

  Diagram run() && {
    // The directive has the parser count from the text's first line, whatever it read before.
    DotParser parser(fmt::format("\n# {}\n{}\n", firstLine_, withMarkers(text_)));
    const DotGraph graph = parser.next();
    size_t graphs = graph ? 1 : 0;
    while (graph && parser.next())
      ++graphs;
    if (const std::string message = withoutMarkers(DotParser::messages());
        contains(message, "Error"))
      refuse(message);
    if (graphs != 1)
      failAt(path_, firstLine_, "holds {}; keep one digraph here", counted(graphs, "graph"));
    if (agisdirected(graph.get()) == 0)
      failAt(path_, firstLine_, "the lines of this graph have no direction; write digraph and ->");
    addNodes(graph.get());
    addBoxes(graph.get());
    for (Agnode_t* node = agfstnode(graph.get()); node != nullptr;
         node = agnxtnode(graph.get(), node))
      if (const std::optional<size_t> offset = offsetOfMarker(node))
        addArrows(graph.get(), node, lineOf(*offset));
    return std::move(diagram_);
  }

private:
  [[noreturn]] void refuse(llvm::StringRef message) const {
    message = message.substr(message.find("Error")).split(": ").second.split('\n').first;
    const auto [cause, place] = message.split(" in line ");
    const llvm::StringRef digits = place.take_while(llvm::isDigit);
    failAt(path_, std::min(parseNumber(digits).value_or(firstLine_), lineOf(text_.size() - 1)),
           "Graphviz cannot read this: {}{}; mend the diagram", cause.str(),
           printable(place.drop_front(digits.size())));
  }

  unsigned lineOf(size_t offset) const {
    return firstLine_ +
           static_cast<unsigned>(std::ranges::lower_bound(lineEnds_, offset) - lineEnds_.begin());
  }

  static std::optional<size_t> offsetOfMarker(Agnode_t* node) {
    llvm::StringRef name = agnameof(node);
    return name.consume_front(arrowMark) ? parseNumber(name) : std::nullopt;
  }

  /// Nodes come in the order of the text, so each is sought from the one before it.
  size_t findWord(const std::string& word, size_t from) const {
    const auto isInWord = [&](size_t at) {
      return at < text_.size() && isWordCharacter(text_[at]);
    };
    for (size_t at = text_.find(word, from); at != std::string_view::npos;
         at = text_.find(word, at + 1))
      if (!isInWord(at - 1) && !isInWord(at + word.size()))
        return at;
    return from;
  }

  void addNodes(Agraph_t* graph) {
    size_t offset = std::min(text_.find('{'), text_.size());
    std::map<std::string, size_t> byId; // One name may have had several markers in it.
    for (Agnode_t* node = agfstnode(graph); node != nullptr; node = agnxtnode(graph, node)) {
      const std::optional<size_t> marker = offsetOfMarker(node);
      const std::string id = withoutMarkers(agnameof(node));
      offset = marker ? *marker : findWord(id, offset);
      if (marker)
        continue;
      const auto [known, isNew] = byId.try_emplace(id, diagram_.nodes.size());
      if (isNew)
        diagram_.nodes.push_back({id, labelOf(node), lineOf(offset), attributeOf(node, "shape")});
      places_[node] = known->second;
    }
  }

  void addBoxes(Agraph_t* graph) {
    for (Agraph_t* part = agfstsubg(graph); part != nullptr; part = agnxtsubg(part)) {
      if (const std::string id = agnameof(part); lowerCase(id).starts_with("cluster")) {
        Diagram::Node box{.id = id, .label = labelOf(part), .line = firstLine_, .isBox = true};
        for (Agnode_t* node = agfstnode(part); node != nullptr; node = agnxtnode(part, node))
          if (const auto member = places_.find(node); member != places_.end())
            box.members.push_back(member->second);
        boxes_[id] = diagram_.nodes.size();
        diagram_.nodes.push_back(std::move(box));
      }
      addBoxes(part);
    }
  }

  /// An arrow stops at the box that `lhead` or `ltail` names. Empty for another arrow's marker.
  std::optional<size_t> endOf(Agraph_t* graph, Agnode_t* node, const std::string& box) const {
    const auto place = places_.find(node);
    if (place == places_.end())
      return std::nullopt;
    const auto named = boxes_.find(box);
    return named != boxes_.end() && isOneOf(attributeOf(graph, "compound"), {"true", "yes", "1"})
               ? named->second
               : place->second;
  }

  void addArrows(Agraph_t* graph, Agnode_t* marker, unsigned line) {
    std::vector<size_t> tails;
    for (Agedge_t* in = agfstin(graph, marker); in != nullptr; in = agnxtin(graph, in))
      if (const auto tail = endOf(graph, agtail(in), attributeOf(in, "ltail")))
        tails.push_back(*tail);
    for (Agedge_t* out = agfstout(graph, marker); out != nullptr; out = agnxtout(graph, out)) {
      const std::optional<size_t> head = endOf(graph, aghead(out), attributeOf(out, "lhead"));
      const std::string style = attributeOf(out, "style");
      const std::string direction = attributeOf(out, "dir");
      if (!head || contains(style, "invis"))
        continue;
      requireRoomForArrows(diagram_.arrows.size() + tails.size(), path_, line);
      for (const size_t tail : tails) {
        if (direction != "back")
          diagram_.arrows.push_back({tail, *head, line, style});
        if (isOneOf(direction, {"back", "both"}))
          diagram_.arrows.push_back({*head, tail, line, style});
      }
    }
  }

  std::string_view text_;
  unsigned firstLine_;
  const std::string& path_;
  std::vector<size_t> lineEnds_;
  llvm::DenseMap<Agnode_t*, size_t> places_;
  std::map<std::string, size_t> boxes_;
  Diagram diagram_;
};

} // namespace

Diagram parseDot(std::string_view text, unsigned firstLine, const std::string& path) {
  return DotDiagram(text, firstLine, path).run();
}

} // namespace incmap::inline diagram
