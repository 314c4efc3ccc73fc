#include "diagram/Embedded.h"

#include "support/Error.h"
#include "support/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <map>

namespace incmap::inline diagram {
namespace {

using llvm::StringRef;

/// Without the indent, and without the marks of a comment, a quotation or a list item.
StringRef afterMargin(StringRef line) {
  line = line.ltrim(" \t>");
  for (const StringRef mark : {"/**", "/*!", "///", "//!", "*", "- ", "+ "})
    if (line.consume_front(mark))
      break;
  return line.ltrim();
}

/// The place of a Doxygen command such as `\dot` or `@dot`, unless it is quoted or escaped.
size_t findCommand(StringRef line, StringRef name) {
  for (size_t at = line.find(name, 1); at != StringRef::npos; at = line.find(name, at + 1)) {
    const StringRef before = line.take_front(at - 1);
    const StringRef after = line.drop_front(at + name.size());
    if ((line[at - 1] == '\\' || line[at - 1] == '@') &&
        (before.empty() || !StringRef("`\\@").contains(before.back())) &&
        (after.empty() || !isWordCharacter(after.front())))
      return at - 1;
  }
  return StringRef::npos;
}

class BlockFinder {
public:
  BlockFinder(std::string_view text, const std::string& path)
      : lines_(split(text, '\n')), path_(path) {}

  std::vector<DiagramBlock> run() && {
    for (; at_ < lines_.size(); ++at_) {
      const StringRef line = afterMargin(lines_[at_]).rtrim();
      const StringRef fence = line.take_while([&](char c) { return c == line.front(); });
      if (fence.size() >= 3 && StringRef("`~:").contains(fence.front()) &&
          !line.drop_front(fence.size()).contains('`'))
        readFenced(fence, line.drop_front(fence.size()));
      else if (line.take_front(4) == "<!--")
        skipTo([](StringRef each) { return each.contains("-->"); });
      else if (findCommand(line, "dot") == 0)
        readDoxygenBlock(line.drop_front(4));
      else
        noteHeading(line);
    }
    return std::move(blocks_);
  }

private:
  void skipTo(llvm::function_ref<bool(StringRef)> isLast) {
    while (at_ < lines_.size() && !isLast(lines_[at_]))
      ++at_;
  }

  DiagramBlock startBlock(bool isMermaid, size_t firstIndex) const {
    DiagramBlock block{isMermaid, static_cast<unsigned>(firstIndex + 1)};
    for (const auto& [level, anchors] : headings_)
      llvm::append_range(block.anchors, anchors);
    return block;
  }

  /// The lines of a block lose their margin only if the line that opened it had one.
  std::string bodyOf(size_t opening) const {
    const bool hasMargin = afterMargin(lines_[opening]) != StringRef(lines_[opening]).ltrim();
    std::string body;
    for (size_t index = opening + 1; index <= at_; ++index)
      (body += hasMargin ? afterMargin(lines_[index]) : StringRef(lines_[index])) += '\n';
    return body;
  }

  void readFenced(StringRef fence, StringRef info) {
    const std::string language = info.ltrim(" \t{.").take_while(llvm::isAlpha).lower();
    const bool isDiagram = isOneOf(language, {"mermaid", "dot", "graphviz", "gv"});
    if (fence.front() == ':' && !isDiagram) // Other such fences only frame a note.
      return;
    const size_t opening = at_++;
    skipTo([&](StringRef line) {
      line = afterMargin(line).rtrim();
      return line.size() >= fence.size() && line.ltrim(fence.front()).empty();
    });
    if (!isDiagram)
      return;
    DiagramBlock block = startBlock(language == "mermaid", opening + 1);
    if (at_ == lines_.size())
      failAt(path_, block.firstLine - 1, "this diagram's block has no end; close it with {}",
             fence.str());
    --at_;
    block.text = bodyOf(opening);
    ++at_;
    blocks_.push_back(std::move(block));
  }

  /// `rest` follows `\dot` on its line: a caption and a size, or the start of the graph.
  void readDoxygenBlock(StringRef rest) {
    const size_t opening = at_;
    DiagramBlock block = startBlock(/*isMermaid=*/false, opening);
    skipTo([](StringRef line) { return findCommand(line, "enddot") != StringRef::npos; });
    if (at_ == lines_.size())
      failAt(path_, block.firstLine, "this diagram's block has no end; close it with \\enddot");
    if (rest = rest.ltrim(); rest.consume_front("\""))
      rest = rest.split('"').second.ltrim();
    while (rest.consume_front("width=") || rest.consume_front("height="))
      rest = rest.drop_until(llvm::isSpace).ltrim();
    block.text = rest.str() + "\n" + bodyOf(opening);
    block.text.resize(std::min(findCommand(block.text, "enddot"), block.text.size()));
    blocks_.push_back(std::move(block));
  }

  void noteHeading(StringRef line) {
    const StringRef below = at_ + 1 < lines_.size() ? afterMargin(lines_[at_ + 1]).rtrim() : "";
    size_t level = line.size() - line.ltrim('#').size();
    StringRef title = line.drop_front(level);
    StringRef label = between(title, "{#", "}");
    if (title.empty() || !llvm::isSpace(title.front()))
      level = 0; // Such as #include.
    if (!line.empty() && below.size() >= 2 &&
        (below.ltrim('=').empty() || below.ltrim('-').empty()))
      level = below.front() == '=' ? 1 : 2;
    for (const auto& [command, depth] :
         {std::pair{"page", 1U}, {"section", 2U}, {"subsection", 3U}, {"subsubsection", 4U}}) {
      if (findCommand(line, command) == 0) {
        std::tie(label, title) = llvm::getToken(llvm::getToken(line).second);
        level = depth;
      }
    }
    if (level == 0)
      return;
    headings_.erase(headings_.lower_bound(level), headings_.end());
    if (!label.empty())
      headings_[level].push_back(label.str());
    headings_[level].push_back(title.split("{#").first.rtrim("# \t").trim().str());
  }

  std::vector<std::string_view> lines_;
  const std::string& path_;
  size_t at_ = 0;
  std::map<size_t, std::vector<std::string>> headings_; // By level.
  std::vector<DiagramBlock> blocks_;
};

} // namespace

std::vector<DiagramBlock> findDiagramBlocks(std::string_view text, const std::string& path) {
  return BlockFinder(text, path).run();
}

std::string anchorKey(std::string_view heading) {
  std::string key = lowerCase(heading);
  std::erase_if(key, [](char c) { return llvm::isASCII(c) && !llvm::isAlnum(c); });
  return key;
}

} // namespace incmap::inline diagram
