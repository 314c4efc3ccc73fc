#include "diagram/Diagram.h"

#include "diagram/Embedded.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/ConvertUTF.h>

#include <array>

namespace incmap::inline diagram {
namespace {

/// The first word of the first line that is no comment or setting, in either syntax.
std::string_view openingWord(std::string_view text) {
  bool isInSettings = false;
  for (const llvm::StringRef each : split(text, '\n')) {
    const llvm::StringRef line = each.trim();
    const bool opensSettings = line.take_front(3) == "%%{";
    if (line == "---" || (isInSettings && line.contains("}%%")) ||
        (opensSettings && !line.contains("}%%")))
      isInSettings = !isInSettings;
    else if (!isInSettings && !line.empty() && llvm::isAlpha(line.front()))
      return line.take_while(llvm::isAlpha);
  }
  return "";
}

/// Empty if the file is neither dot nor Mermaid, going by its name or else by its first word.
std::optional<DiagramBlock> wholeFile(const std::string& text, const std::string& path) {
  const std::string ending = lowerCase(extensionOf(path));
  const std::string word = lowerCase(openingWord(text));
  if (isOneOf(ending, {"mmd", "mermaid"}) || isOneOf(word, {"flowchart", "graph"}))
    return DiagramBlock{!isOneOf(ending, {"dot", "gv"}), 1, text};
  if (isOneOf(ending, {"dot", "gv"}) || isOneOf(word, {"digraph", "strict"}))
    return DiagramBlock{false, 1, text};
  return std::nullopt;
}

std::string describePlaces(const std::vector<DiagramBlock>& blocks) {
  std::vector<std::string> places;
  places.reserve(blocks.size());
  for (const DiagramBlock& block : blocks)
    places.push_back(fmt::format("line {}{}", block.firstLine,
                                 block.anchors.empty() ? "" : " under #" + block.anchors.back()));
  return someOf(places, 6);
}

DiagramBlock chooseBlock(std::vector<DiagramBlock> all, std::string_view heading,
                         const std::string& path) {
  const auto isOtherChart = [](const DiagramBlock& block) {
    return block.isMermaid && !isOneOf(openingWord(block.text), {"flowchart", "graph"});
  };
  if (!std::ranges::all_of(all, isOtherChart))
    std::erase_if(all, isOtherChart);
  const std::string key = anchorKey(heading);
  const auto isWanted = [&](const std::string& anchor) { return anchorKey(anchor) == key; };
  std::vector<DiagramBlock> chosen = all;
  if (!heading.empty())
    std::erase_if(chosen, [&](const DiagramBlock& block) {
      return std::ranges::none_of(block.anchors, isWanted);
    });
  // One that stands right under the heading goes before those under its subheadings.
  const auto isDeeper = [&](const DiagramBlock& block) { return !isWanted(block.anchors.back()); };
  if (!heading.empty() && !std::ranges::all_of(chosen, isDeeper))
    std::erase_if(chosen, isDeeper);
  if (chosen.empty())
    fail(path, "has no diagram under the heading #{}, but at {}; mend the rule", heading,
         describePlaces(all));
  if (chosen.size() > 1)
    fail(path,
         "has diagrams at {}; pick one by writing #HEADING after the file's name, with a "
         "heading that only it stands under",
         describePlaces(chosen));
  return std::move(chosen.front());
}

/// `name` is what stands between `&` and `;`. Empty if it is no entity.
std::string decodeEntity(llvm::StringRef name) {
  unsigned code = llvm::StringSwitch<unsigned>(name)
                      .Case("amp", '&')
                      .Case("lt", '<')
                      .Case("gt", '>')
                      .Case("quot", '"')
                      .Case("apos", '\'')
                      .Case("nbsp", ' ')
                      .Default(0);
  if (name.consume_front("#")) {
    const unsigned radix = name.consume_front("x") ? 16 : 10;
    code = name.getAsInteger(radix, code) ? 0 : code;
  }
  std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> bytes{};
  char* end = bytes.data();
  return code != 0 && llvm::ConvertCodePointToUTF8(code, end) ? std::string(bytes.data(), end) : "";
}

} // namespace

Diagram readDiagram(std::string_view text, std::string_view heading, const std::string& path) {
  const std::string lines = replaceAll(replaceAll(text, "\r\n", "\n"), "\r", "\n");
  if (const size_t zero = lines.find('\0'); zero != std::string::npos)
    failAt(path, lineAt(lines, zero), "is not text; name the diagram's source, not its picture");
  std::vector<DiagramBlock> blocks = findDiagramBlocks(lines, path);
  std::optional<DiagramBlock> block =
      blocks.empty() ? wholeFile(lines, path) : chooseBlock(std::move(blocks), heading, path);
  if (!block)
    fail(path, "holds no diagram; name a dot or Mermaid file, or a document that has a ```dot, "
               "```mermaid or \\dot block");
  if (!heading.empty() && block->anchors.empty())
    fail(path, "is one diagram and has no headings; remove #{} from the rule", heading);
  return (block->isMermaid ? parseMermaid : parseDot)(block->text, block->firstLine, path);
}

std::string plainLabel(std::string_view label, bool hasTags) {
  constexpr size_t longestEntity = 10;
  std::string plain;
  for (llvm::StringRef rest = label; !rest.empty();) {
    const size_t nameEnd = rest.take_front(longestEntity).find(';');
    const std::string decoded = rest.front() == '&' && nameEnd != llvm::StringRef::npos
                                    ? decodeEntity(rest.slice(1, nameEnd))
                                    : "";
    if (hasTags && rest.front() == '<') {
      plain += rest.take_front(3).equals_insensitive("<br") ? " " : "";
      rest = rest.split('>').second;
    } else {
      plain += decoded.empty() ? rest.take_front() : decoded;
      rest = rest.drop_front(decoded.empty() ? 1 : nameEnd + 1);
    }
  }
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(plain, words);
  return llvm::join(words, " ");
}

void requireRoomForArrows(size_t count, const std::string& path, unsigned line) {
  if (count > limits::diagramArrows)
    failAt(path, line, "has more than the limit of {} arrows; draw groups of components",
           limits::diagramArrows);
}

} // namespace incmap::inline diagram
