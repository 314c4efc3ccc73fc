// Mermaid's flowcharts. Its own parser is JavaScript, so this one follows its manual.
#include "diagram/Diagram.h"

#include "support/Error.h"
#include "support/Limits.h"
#include "support/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <map>
#include <set>

namespace incmap::inline diagram {
namespace {

/// Mermaid writes `#38;` where HTML writes `&#38;`, and puts Markdown in backticks.
std::string mermaidText(llvm::StringRef label) {
  std::string text;
  label = label.trim();
  const bool isMarkdown = label.consume_front("`") && label.consume_back("`");
  if (isMarkdown)
    label = label.trim("*_");
  for (size_t at = 0; at < label.size(); ++at) {
    const llvm::StringRef rest = label.drop_front(at + 1);
    const llvm::StringRef name = label[at] == '#' ? rest.take_while(llvm::isAlnum) : "";
    if (!name.empty() && rest.substr(name.size(), 1) == ";" && !text.ends_with('&'))
      text += llvm::isDigit(name.front()) ? "&#" : "&";
    else if (!isMarkdown || label[at] != '*')
      text += label[at];
  }
  return plainLabel(replaceAll(text, "\\n", " "), /*hasTags=*/true);
}

class MermaidParser {
public:
  MermaidParser(std::string_view text, unsigned firstLine, const std::string& path)
      : rest_(text), counted_(text.data()), line_(firstLine), path_(path) {}

  Diagram run() && {
    skipBlanks();
    if (rest_.consume_front("---"))
      takeUntil("\n---");
    skipBlanks();
    if (!takeKeyword({"flowchart-elk", "flowchart", "graph"}))
      refuse("only a flowchart can be a rule; start it with a line such as `flowchart TD`");
    takeKeyword({"TB", "TD", "BT", "RL", "LR", "BR", "<", ">", "^", "v"});
    for (endStatement(); !rest_.empty(); endStatement())
      readStatement();
    if (!boxes_.empty())
      failAt(path_, diagram_.nodes[boxes_.back()].line, "this subgraph has no `end`; add one");
    return std::move(diagram_);
  }

private:
  struct Link {
    unsigned line = 0;
    bool pointsOn = false;
    bool pointsBack = false;
    bool isVisible = true;
  };

  unsigned line() {
    line_ += static_cast<unsigned>(std::count(counted_, rest_.data(), '\n'));
    counted_ = rest_.data();
    return line_;
  }

  [[noreturn]] void refuse(std::string_view remedy) {
    constexpr size_t shown = 40;
    const std::string_view here = rest_.split('\n').first.trim();
    failAt(path_, line(), "cannot read this Mermaid diagram at {}: {}",
           here.empty() ? "the end of the line" : "'" + printable(shortened(here, shown)) + "'",
           remedy);
  }

  char peek(size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\n'; }
  bool isAt(llvm::StringRef text) const { return rest_.take_front(text.size()) == text; }
  llvm::StringRef take(size_t count) {
    return std::exchange(rest_, rest_.drop_front(count)).take_front(count);
  }
  void skipSpaces() { rest_ = rest_.ltrim(" \t"); }
  void skipLine() { rest_ = rest_.substr(rest_.find('\n')); }

  /// Takes the end too, but does not return it.
  llvm::StringRef takeUntil(llvm::StringRef end) {
    const size_t size = rest_.find(end);
    if (size == llvm::StringRef::npos)
      refuse(fmt::format("close it with {}", end.trim().str()));
    return take(size + end.size()).take_front(size);
  }

  /// Also line ends, comments and settings.
  void skipBlanks() {
    for (rest_ = rest_.ltrim(); isAt("%%"); rest_ = rest_.ltrim())
      if (isAt("%%{"))
        takeUntil("}%%");
      else
        skipLine();
  }

  void endStatement() {
    skipSpaces();
    if (peek() != '\n' && peek() != ';' && !isAt("%%"))
      refuse("expected an arrow such as -->, or the end of the line; a name with spaces or signs "
             "goes in a label, as in id[\"name\"]");
    for (skipBlanks(); rest_.consume_front(";");)
      skipBlanks();
  }

  bool takeKeyword(std::initializer_list<llvm::StringRef> words) {
    skipSpaces();
    const auto* word = std::ranges::find_if(words, [&](llvm::StringRef each) {
      return isAt(each) && (llvm::isSpace(peek(each.size())) || peek(each.size()) == ';');
    });
    return word != words.end() && rest_.consume_front(*word);
  }

  void readStatement() {
    if (takeKeyword({"subgraph"})) {
      openBox();
    } else if (!boxes_.empty() && takeKeyword({"end"})) {
      boxes_.pop_back();
    } else if (rest_.consume_front("accTitle") || rest_.consume_front("accDescr")) {
      if (skipSpaces(); peek() == '{')
        takeUntil("}");
      else
        skipLine();
    } else if (takeKeyword({"classDef", "class", "style", "linkStyle", "click", "direction"})) {
      skipDecoration();
    } else {
      readChain();
    }
  }

  /// An arrow within such a statement is one that its author meant, and would go unseen.
  void skipDecoration() {
    while (peek() != '\n' && peek() != ';' && !isAt("%%")) {
      if (isAt("-->") || isAt("==>") || isAt(".->"))
        refuse("a word of Mermaid's own starts this line; give the node another id");
      if (take(1) == "\"")
        takeUntil("\"");
    }
  }

  void openBox() {
    skipSpaces();
    const llvm::StringRef title =
        rest_.take_until([](char c) { return contains("[;\n", {&c, 1}); });
    const size_t box = nodeNamed(title.trim().trim('"').str());
    take(title.size());
    diagram_.nodes[box].isBox = true;
    readShape(box);
    if (boxes_.size() == limits::nesting)
      refuse(fmt::format("subgraphs may nest only {} deep", limits::nesting));
    boxes_.push_back(box);
  }

  size_t nodeNamed(const std::string& id) {
    const auto [known, isNew] = places_.try_emplace(id, diagram_.nodes.size());
    if (isNew)
      diagram_.nodes.push_back({.id = id, .line = line()});
    return known->second;
  }

  llvm::StringRef takeId() {
    const auto isPart = [&](size_t at) {
      const char c = peek(at);
      if (c == '-' || c == '=') // Unless an arrow starts here.
        return at > 0 && !contains("-.>=\n \t", std::string{peek(at + 1)});
      if (c == ':' || c == '%') // Unless a class or a comment does.
        return rest_.substr(at, 3) != ":::" && rest_.substr(at, 2) != "%%";
      return isWordCharacter(c) || !llvm::isASCII(c) || contains("!#$'*+.?/\\", {&c, 1});
    };
    size_t size = 0;
    while (isPart(size))
      ++size;
    return take(size);
  }

  void readShape(size_t node) {
    // Longer openings come first. A slanted side may close with either slash.
    constexpr std::array<std::pair<std::string_view, std::string_view>, 13> shapes{{{"(((", ")))"},
                                                                                    {"((", "))"},
                                                                                    {"([", "])"},
                                                                                    {"(-", "-)"},
                                                                                    {"[[", "]]"},
                                                                                    {"[(", ")]"},
                                                                                    {"[/", "]"},
                                                                                    {"[\\", "]"},
                                                                                    {"{{", "}}"},
                                                                                    {"[", "]"},
                                                                                    {"(", ")"},
                                                                                    {"{", "}"},
                                                                                    {">", "]"}}};
    const auto* shape = std::ranges::find_if(shapes, [&](auto each) { return isAt(each.first); });
    if (shape == shapes.end())
      return;
    take(shape->first.size());
    skipSpaces();
    const llvm::StringRef quoted = rest_.consume_front("\"") ? takeUntil("\"") : "";
    // Without this, a bracket that is left open would swallow the arrows after it.
    const llvm::StringRef bare =
        rest_.take_until([](char c) { return contains("[](){}|\"", {&c, 1}); });
    const size_t size = rest_.take_front(bare.size() + shape->second.size()).find(shape->second);
    if (size == llvm::StringRef::npos)
      refuse(fmt::format("close the label with {}, and put it in quotes if it has brackets",
                         shape->second));
    const llvm::StringRef label = takeUntil(shape->second).rtrim("/\\");
    diagram_.nodes[node].label = mermaidText(quoted.empty() ? label : quoted);
  }

  /// As in `a@{ shape: cyl, label: "Store" }`. Returns the label.
  std::string takeProperties() {
    std::string label;
    while (!rest_.consume_front("}")) {
      if (rest_.empty())
        refuse("close it with }");
      const bool isLabel = rest_.consume_front("label:");
      skipSpaces();
      llvm::StringRef value;
      if (peek() == '"' || peek() == '\'')
        value = takeUntil(take(1));
      else if (isLabel)
        value = take(std::min(rest_.find_first_of(",}\n"), rest_.size()));
      else if (peek() != '}' && !isAt("label:"))
        take(std::min<size_t>(1, rest_.size()));
      if (isLabel)
        label = mermaidText(value);
    }
    return label;
  }

  /// Nodes that `&` joins. None if the statement only sets the properties of an arrow.
  std::vector<size_t> readNodes() {
    std::vector<size_t> nodes;
    for (bool hasMore = true; hasMore; hasMore = rest_.consume_front("&")) {
      skipSpaces();
      const std::string id = takeId().str();
      if (id.empty() || id == "end")
        refuse(id.empty() ? "expected a node's id, such as core or core[\"Core\"]"
                          : "`end` closes a subgraph, and none is open here");
      if (linkIds_.contains(id) && rest_.consume_front("@{")) {
        takeProperties();
        break;
      }
      const size_t node = nodes.emplace_back(nodeNamed(id));
      readShape(node);
      if (rest_.consume_front(":::"))
        takeId();
      if (const std::string label = rest_.consume_front("@{") ? takeProperties() : "";
          !label.empty())
        diagram_.nodes[node].label = label;
      if (!boxes_.empty() && boxed_.insert(node).second)
        for (const size_t box : boxes_)
          diagram_.nodes[box].members.push_back(node);
      skipSpaces();
    }
    return nodes;
  }

  /// Takes a line with its head, such as `-->`, `-..-` or `===`. Takes nothing if none is whole.
  bool takeStroke(char kind, Link& link) {
    const size_t lead = kind == '.' && peek() == '-' ? 1 : 0;
    size_t size = std::min(rest_.find_first_not_of(kind, lead), rest_.size());
    const size_t length = size - lead;
    if (kind == '.' && (length == 0 || peek(size++) != '-'))
      return false;
    const bool hasHead = contains(">xo", std::string{peek(size)});
    if (kind != '.' && length < (hasHead ? 2U : 3U))
      return false;
    link.pointsOn = hasHead;
    take(size + (hasHead ? 1 : 0));
    return true;
  }

  /// Takes the text of a link such as `-- uses -->`, and the rest of the link.
  void takeTextAndStroke(char kind, Link& link) {
    const llvm::StringRef start = rest_;
    for (take(2); !takeStroke(kind, link);) {
      if (peek() == '\n') {
        rest_ = start;
        refuse("this arrow has no end; write -->, or -- text -->");
      }
      if (take(1) == "\"")
        takeUntil("\"");
    }
  }

  /// Takes nothing if no link comes next. One may start on a new line.
  std::optional<Link> takeLink() {
    const llvm::StringRef start = rest_;
    skipBlanks();
    const llvm::StringRef named = rest_;
    const llvm::StringRef id = takeId();
    if (peek(1) == '{' || !rest_.consume_front("@"))
      rest_ = named;
    const bool hasId = rest_.data() != named.data();
    Link link{.pointsBack = contains("<xo", std::string{peek()})};
    const llvm::StringRef opening = rest_.substr(link.pointsBack ? 1 : 0, 2);
    // At the start of a line, `x-->y` begins with the node x.
    const bool isNode = llvm::isAlpha(peek()) && start.drop_back(rest_.size()).contains('\n');
    if (isNode || !isOneOf(opening, {"--", "==", "-.", "~~"})) {
      rest_ = start;
      return std::nullopt;
    }
    if (hasId)
      linkIds_.insert(id.str());
    link.line = line();
    take(link.pointsBack ? 1 : 0);
    link.isVisible = opening != "~~";
    if (!takeStroke(opening.back(), link))
      takeTextAndStroke(opening.back(), link);
    if (link.pointsBack && !link.pointsOn)
      refuse("Mermaid draws no head on an arrow that only points back; turn it round");
    if (skipSpaces(); rest_.consume_front("|")) {
      if (skipSpaces(); rest_.consume_front("\""))
        takeUntil("\"");
      if (!rest_.split('\n').first.contains('|'))
        refuse("close the arrow's text with |");
      takeUntil("|");
    }
    skipBlanks();
    return link;
  }

  void readChain() {
    std::vector<size_t> tails = readNodes();
    while (const std::optional<Link> link = takeLink()) {
      const std::vector<size_t> heads = readNodes();
      requireRoomForArrows(diagram_.arrows.size() + (tails.size() * heads.size()), path_, line());
      for (const size_t tail : link->isVisible ? tails : std::vector<size_t>()) {
        for (const size_t head : heads) {
          diagram_.arrows.push_back({tail, head, link->line, "", link->pointsOn});
          if (link->pointsBack)
            diagram_.arrows.push_back({head, tail, link->line});
        }
      }
      tails = heads;
    }
  }

  llvm::StringRef rest_;
  const char* counted_; // Where line_ holds.
  unsigned line_;
  const std::string& path_;
  std::map<std::string, size_t> places_;
  std::set<std::string> linkIds_;
  std::vector<size_t> boxes_; // Those that are open.
  std::set<size_t> boxed_;    // A node lies in the first box that names it.
  Diagram diagram_;
};

} // namespace

Diagram parseMermaid(std::string_view text, unsigned firstLine, const std::string& path) {
  return MermaidParser(text, firstLine, path).run();
}

} // namespace incmap::inline diagram
