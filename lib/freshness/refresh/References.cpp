#include "freshness/refresh/References.h"

#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>

namespace incmap::inline freshness {
namespace {

constexpr size_t longestTag = 300;

bool endsWithAny(std::string_view text, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](std::string_view each) { return text.ends_with(each); });
}

/// `lead` ends with the tag that shows the picture, up to its path.
Use useOfPicture(std::string_view lead) {
  const size_t tag = std::min(lead.rfind('<'), lead.size());
  llvm::StringRef frame = trimmed(lead.substr(0, tag));
  const bool isZoomed = frame.consume_back("<div class=\"zoom\">");
  if (endsWithAny(frame.rtrim(),
                  {"\"dotgraph\">", "\"mscgraph\">", "\"diagraph\">", "\"plantumlgraph\">"}))
    return Use::Diagram;
  return isZoomed || endsWithAny(frame, {"<div class=\"center\">", "<td>", "<center>"})
             ? Use::Graph
             : Use::Shown;
}

Use useAfter(std::string_view lead) {
  if (endsWithAny(lead, {"class=\"el\" href=\"", "class=\"navelem\"><a href=\""}))
    return Use::CrossReference;
  if (endsWithAny(lead, {"<li><a href=\"", "<li class=\"current\"><a href=\""}))
    return Use::Menu;
  const std::string attribute =
      llvm::StringRef(lead).drop_back(lead.ends_with("=") ? 0 : 1).take_back(7).lower();
  return endsWithAny(attribute, {"src=", "data=", "srcset="}) ? useOfPicture(lead) : Use::Link;
}

/// The dark picture of a formula comes just before the tag that has its text.
std::string_view formulaAt(std::string_view text, size_t at) {
  std::string_view tag = text.substr(std::min(text.rfind('<', at), at));
  if (tag.starts_with("<source "))
    tag.remove_prefix(tag.find('>') + 1);
  return tag.starts_with("<img class=\"formula") ? between(tag, "alt=\"", "\"") : "";
}

} // namespace

bool isPicture(std::string_view path) {
  return isOneOf(extensionOf(path), {"png", "svg", "gif", "jpg"});
}

bool mayHoldReferences(std::string_view path) {
  return !isPicture(path) && !isOneOf(extensionOf(path), {"md5", "map", "dot", "cmapx"});
}

std::optional<FileContent> readIfPossible(const std::string& path, const SourceTree& tree) try {
  return tree.readBytes(path, limits::docsFileBytes);
} catch (const InputError&) {
  return std::nullopt;
}

References referencesIn(const std::string& path, std::string_view text) {
  if (path.starts_with("navtreeindex")) // It names pages.html even where Doxygen writes none.
    return {};
  const auto opens = [](char c) { return c == '"' || c == '\'' || c == '(' || c == '='; };
  const auto closes = [](char c) {
    return c == '"' || c == '\'' || c == ')' || c == '#' || c == '?' || c == '>' || c <= ' ';
  };
  const bool isScript = extensionOf(path) == "js";
  const bool isSearchIndex = isScript && text.starts_with("var searchData");
  References found;
  llvm::DenseSet<std::pair<llvm::StringRef, unsigned>> seen;
  size_t end = 0;
  for (size_t dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.', end)) {
    for (end = dot + 1; end < text.size() && llvm::isAlnum(text[end]);)
      ++end;
    if (end == dot + 1 || end == text.size() || !llvm::isASCII(text[end]) || !closes(text[end]))
      continue;
    size_t start = dot;
    while (start > 0 && !opens(text[start - 1]) &&
           !(llvm::isASCII(text[start - 1]) && closes(text[start - 1])))
      --start;
    if (start == 0 || !opens(text[start - 1]))
      continue;
    const std::string_view written = text.substr(start, end - start);
    Use use = isSearchIndex ? Use::CrossReference : Use::Menu;
    if (!isScript)
      use = useAfter(llvm::StringRef(text.substr(0, start)).take_back(longestTag));
    const std::string_view formula =
        nameOf(written).starts_with("form_") ? formulaAt(text, start) : "";
    if (!formula.empty())
      use = Use::Formula;
    if (seen.insert({written, static_cast<unsigned>(use)}).second)
      found.push_back(
          {path, withoutDots(joinPath(parentOf(path), written)), use, std::string(formula)});
  }
  return found;
}

References readReferences(const std::string& folder, const std::vector<std::string>& files,
                          const std::function<bool(const FileReference&)>& wanted,
                          const SourceTree& tree, const Workers& workers) {
  std::vector<References> byFile(files.size());
  workers.run("reading pages", files.size(), [&](size_t index, unsigned) {
    if (const auto content = readIfPossible(joinPath(folder, files[index]), tree))
      for (FileReference& reference : referencesIn(files[index], *content))
        if (wanted(reference))
          byFile[index].push_back(std::move(reference));
  });
  References all;
  for (References& some : byFile)
    std::ranges::move(some, std::back_inserter(all));
  return all;
}

} // namespace incmap::inline freshness
