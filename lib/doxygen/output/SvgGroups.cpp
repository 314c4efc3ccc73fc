#include "doxygen/output/SvgGroups.h"

#include "support/Text.h"

#include <charconv>
#include <cstring>

namespace incmap::inline doxygen {
namespace {

/// With the length known, the comparison is a few instructions and not a call.
template <size_t Size>
bool take(std::string_view& text, const char (&start)[Size]) { // NOLINT(*-avoid-c-arrays)
  constexpr size_t length = Size - 1;
  const bool found = text.size() >= length && std::memcmp(text.data(), start, length) == 0;
  text.remove_prefix(found ? length : 0);
  return found;
}

bool takeNumber(std::string_view& text, unsigned& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(static_cast<size_t>(end - text.data()));
  return error == std::errc();
}

/// The rest of a tag, and the text after it.
std::string_view takeUntilTag(std::string_view& text) {
  const std::string_view taken = text.substr(0, text.find('<'));
  text.remove_prefix(taken.size());
  return taken;
}

/// False for any escape but the one that Graphviz writes for every dash.
bool appendUnescaped(std::string_view text, std::string& plain) {
  for (size_t escape = text.find('&'); escape != std::string_view::npos; escape = text.find('&')) {
    plain.append(text.substr(0, escape)).push_back('-');
    text.remove_prefix(escape);
    if (!take(text, "&#45;"))
      return false;
  }
  plain.append(text);
  return true;
}

class GroupReader {
public:
  explicit GroupReader(PublishedGraph& graph) : graph_(graph) {}

  /// Changes neither the text nor the graph unless it succeeds.
  bool takeGroup(std::string_view& text) {
    rest_ = text;
    if (!take(rest_, "<!-- ") || !takeUntilTag(rest_).ends_with(" -->\n") ||
        !take(rest_, "<g id=\""))
      return false;
    const std::string_view opening = takeUntilTag(rest_);
    unsigned id = 0;
    if (!take(rest_, "<title>Node") || !takeNumber(rest_, id))
      return false;
    if (opening.ends_with("\" class=\"edge\">\n")
            ? !takeEdge(id)
            : !opening.ends_with("\" class=\"node\">\n") || !takeNode(id))
      return false;
    text = rest_;
    return true;
  }

private:
  bool takeEdge(unsigned from) {
    unsigned to = 0;
    if (!take(rest_, "&#45;&gt;Node") || !takeNumber(rest_, to) || !takeContent(false))
      return false;
    graph_.edges.emplace_back(from, to);
    return true;
  }

  bool takeNode(unsigned id) {
    href_.clear();
    label_.clear();
    cut_ = false;
    if (!takeContent(true))
      return false;
    graph_.nodes.push_back(
        {id, parseLink(href_, graph_.strings), graph_.strings.keep(label_), cut_});
    return true;
  }

  bool takeContent(bool isNode) {
    if (!take(rest_, "</title>\n"))
      return false;
    const bool hasAnchor = take(rest_, "<g id=\"a_");
    if (hasAnchor && !takeAnchor(isNode))
      return false;
    while (hasAnchor ? !take(rest_, "</a>\n</g>\n</g>\n") : !take(rest_, "</g>\n"))
      if (isNode && take(rest_, "<text ") ? !takeLabel() : !takeShape(isNode))
        return false;
    return true;
  }

  bool takeAnchor(bool isNode) {
    if (!takeUntilTag(rest_).ends_with("\">") || !take(rest_, "<a xlink:"))
      return false;
    std::string_view anchor = takeUntilTag(rest_);
    if (!anchor.ends_with("\">\n"))
      return false;
    if (!isNode)
      return true;
    return take(anchor, "href=\"") ? appendUnescaped(anchor.substr(0, anchor.find('"')), href_)
                                   : !contains(anchor, "href");
  }

  bool takeLabel() {
    std::string_view label = takeUntilTag(rest_);
    label.remove_prefix(label.find('>') + 1);
    return !trimmed(label).empty() && !contains(label, "\u00a0") &&
           appendUnescaped(label, label_) && take(rest_, "</text>\n");
  }

  bool takeShape(bool isNode) {
    const bool isPolygon = take(rest_, "<polygon ");
    if (!isPolygon && !take(rest_, "<path "))
      return false;
    const std::string_view shape = takeUntilTag(rest_);
    if (isNode && isPolygon)
      cut_ |= isCutColour(between(shape, " stroke=\"", "\""));
    return shape.ends_with("\"/>\n");
  }

  PublishedGraph& graph_;
  std::string_view rest_;
  std::string href_;
  std::string label_;
  bool cut_ = false;
};

} // namespace

std::string takePlainGroups(std::string_view svg, PublishedGraph& graph) {
  const size_t start = svg.find("<!-- Node");
  if (start == std::string::npos || contains(svg.substr(0, start), "\"node\""))
    return std::string(svg);
  std::string_view rest = svg.substr(start);
  GroupReader reader(graph);
  while (reader.takeGroup(rest)) {
  }
  return std::string(svg.substr(0, start)).append(rest);
}

} // namespace incmap::inline doxygen
