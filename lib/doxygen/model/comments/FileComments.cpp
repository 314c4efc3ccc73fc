#include "doxygen/model/comments/FileComments.h"

#include "doxygen/model/comments/Markers.h"
#include "doxygen/model/comments/Sections.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace incmap::inline doxygen {
namespace {

constexpr auto npos = std::string_view::npos;

/// Doxygen passes over characters that start no name, as in `@file : a.c`.
std::string fileNameIn(llvm::StringRef argument) {
  const auto mayEndName = [](char c) {
    return isWordCharacter(c) || static_cast<unsigned char>(c) >= 0x80 ||
           contains("-+=@&#", {&c, 1});
  };
  const auto isInName = [&](char c) { return mayEndName(c) || contains("\\/:.", {&c, 1}); };
  while (!argument.empty()) {
    if (argument.front() == '"' && argument.count('"') > 1)
      return std::string(between(argument, "\"", "\""));
    llvm::StringRef name = argument.front() == '.' ? "" : argument.take_while(isInName);
    argument = argument.drop_front(std::max<size_t>(name.size(), 1));
    while (!name.empty() && !mayEndName(name.back()))
      name = name.drop_back();
    if (!name.empty())
      return name.str();
  }
  return "";
}

std::string_view firstWord(std::string_view text) {
  return text.substr(0, text.find_first_of(" \t"));
}

/// In an address, a code span or quotes, it is no command.
bool isMerelyText(const Marker& marker, std::string_view text) {
  constexpr size_t longestLine = 1024;
  std::string_view before = text.substr(0, marker.start);
  before.remove_prefix(before.size() - std::min(before.size(), longestLine));
  before.remove_prefix(before.rfind('\n') + 1);
  const auto isWithin = [&](std::string_view mark) {
    return std::ranges::count(before, mark[0]) % 2 == 1 && contains(marker.argument(text), mark);
  };
  return (text[marker.start] == '@' && !before.empty() && isWordCharacter(before.back())) ||
         isWithin("`") || isWithin("\"");
}

/// Where one comment stands among its \if and \internal sections.
class Visibility {
public:
  explicit Visibility(const Settings& settings) : settings_(settings) {}

  bool isVisible() const { return !internal_ && std::ranges::all_of(sections_, &Section::visible); }
  bool isConditional() const { return !sections_.empty(); }

  /// What keeps the text from being visible.
  std::string obstacles() const {
    std::string all = internal_ ? "\\internal" : "";
    for (const Section& section : sections_)
      all += section.visible ? "" : fmt::format("\\if {}", section.label);
    return all;
  }

  void heed(std::string_view command, std::string_view argument) {
    const auto holds = [&] {
      return enablesSection(argument.starts_with('(') ? argument : firstWord(argument),
                            settings_.enabledSections);
    };
    if (command == "if" || command == "ifnot") {
      const bool visible = holds() == (command == "if");
      sections_.push_back({visible, visible, firstWord(argument)});
    } else if ((command == "else" || command == "elseif") && isConditional()) {
      Section& section = sections_.back();
      section.visible = !section.taken && (command == "else" || holds());
      section.taken |= section.visible;
    } else if (command == "endif" && isConditional()) {
      sections_.pop_back();
      internal_ &= sections_.size() >= internalDepth_;
    } else if (command == "internal" && isVisible()) {
      internal_ = !settings_.readsInternalDocs;
      internalDepth_ = sections_.size();
    } else if (command == "endinternal") {
      internal_ = false;
    }
  }

private:
  struct Section {
    bool visible = true;
    bool taken = true;
    std::string_view label;
  };

  const Settings& settings_;
  std::vector<Section> sections_;
  bool internal_ = false;
  size_t internalDepth_ = 0;
};

/// A line comment and those that follow it line by line are one comment to Doxygen.
std::string_view wholeComment(std::string_view text, const Comment& comment) {
  size_t end = comment.offset + comment.size;
  while (text.substr(comment.offset).starts_with("//")) {
    const size_t next = text.find_first_not_of(" \t\r\n", end);
    if (next == npos || std::ranges::count(text.substr(end, next - end), '\n') > 1 ||
        !isOneOf(text.substr(next, 3), {"///", "//!"}))
      break;
    end = std::min(text.find('\n', next), text.size());
  }
  return text.substr(comment.offset, end - comment.offset);
}

/// The comment's first command, unless it is one of Doxygen's own with which files often start.
std::string_view possibleAliasIn(std::string_view comment) {
  const std::string_view word = findMarker(comment, 0, false).word;
  const bool isDoxygens = isOneOf(
      word, {"a",        "addtogroup", "attention",  "author",    "authors", "b",         "brief",
             "c",        "class",      "code",       "cond",      "copydoc", "copyright", "date",
             "def",      "defgroup",   "deprecated", "details",   "dir",     "e",         "endcond",
             "enum",     "example",    "file",       "fn",        "if",      "ifnot",     "ingroup",
             "internal", "mainpage",   "name",       "namespace", "note",    "p",         "page",
             "par",      "param",      "ref",        "remarks",   "return",  "returns",   "sa",
             "section",  "see",        "short",      "since",     "struct",  "todo",      "tparam",
             "typedef",  "verbatim",   "version",    "warning"});
  return isDoxygens || word.empty() || !isWordCharacter(word[0]) ? "" : word;
}

} // namespace

FileCommentReader::FileCommentReader(const Settings& settings) : settings_(settings) {
  for (const std::string_view alias : settings.aliases)
    if (const size_t equals = alias.find('='); equals != npos)
      aliases_[std::string(trimmed(alias.substr(0, equals)))] =
          replaceAll(alias.substr(equals + 1), "^^", "\n");
}

/// One comment's aliases while they are expanded.
struct FileCommentReader::Expansion {
  std::vector<std::string_view> open; // Doxygen does not expand an alias within itself.
  size_t bytes = 0;

  void charge(size_t more) {
    bytes += more;
    if (bytes > limits::settingsBytes || open.size() > limits::nesting)
      fail("",
           "the Doxyfile's alias \\{} expands to over the limit of {} MiB or {} levels in one "
           "comment; simplify it in ALIASES",
           open.front(), limits::settingsBytes / limits::mebibyte, limits::nesting);
  }
};

std::string FileCommentReader::expandAliases(std::string_view text, Expansion& expansion) const {
  constexpr size_t longestArguments = size_t{1} << 16;
  std::string expanded;
  size_t done = 0;
  for (Marker marker = findMarker(text, 0, false); !marker.word.empty();
       marker = findMarker(text, std::max(marker.end, done), false)) {
    const std::string_view rest = text.substr(marker.end, longestArguments);
    const size_t close = rest.starts_with('{') ? rest.find('}') : npos;
    std::vector<std::string_view> arguments;
    if (close != npos)
      arguments = split(rest.substr(1, close - 1), ',');
    auto alias = aliases_.find(fmt::format("{}{{{}}}", marker.word, arguments.size()));
    if (alias == aliases_.end()) {
      arguments.clear();
      alias = aliases_.find(marker.word);
    }
    if (alias == aliases_.end() || llvm::is_contained(expansion.open, alias->first))
      continue;
    expansion.open.emplace_back(alias->first);
    std::string body = alias->second;
    expansion.charge(body.size());
    for (size_t index = 0; index < arguments.size(); ++index) {
      const std::string parameter = fmt::format("\\{}", index + 1);
      expansion.charge(llvm::StringRef(body).count(parameter) * arguments[index].size());
      body = replaceAll(body, parameter, arguments[index]);
    }
    expanded.append(text.substr(done, marker.start - done)).append(expandAliases(body, expansion));
    expansion.open.pop_back();
    done = marker.end + (arguments.empty() ? 0 : close + 1);
  }
  return expanded.append(text.substr(done));
}

void FileCommentReader::read(std::string_view text, const FileComment& place,
                             Documentation& found) const {
  Expansion expansion;
  const std::string expanded = aliases_.empty() ? "" : expandAliases(text, expansion);
  text = aliases_.empty() ? text : expanded;
  const size_t first = found.files.size();
  FileComment beforeAnyFile = place; // Its groups and graph commands pass to the first \file.
  Visibility visibility(settings_);
  std::string blockEnd;
  for (Marker marker = findMarker(text, 0, true); !marker.word.empty();
       marker = findMarker(text, marker.end, true)) {
    const std::string_view word = marker.word;
    if (!blockEnd.empty() || !marker.endOfBlock(text).empty()) {
      blockEnd = blockEnd.empty() ? marker.endOfBlock(text) : word == blockEnd ? "" : blockEnd;
      continue;
    }
    const std::string_view argument = marker.argument(text);
    visibility.heed(word, argument);
    if (!visibility.isVisible()) {
      if (word == "file" && settings_.inputsUnknown) {
        FileComment& hidden = found.files.emplace_back(place);
        hidden.name = fileNameIn(argument);
        hidden.needs += visibility.obstacles();
      }
      continue;
    }
    FileComment& current = found.files.size() > first ? found.files.back() : beforeAnyFile;
    if ((word == "file" || word.ends_with("graph")) && isMerelyText(marker, text))
      continue;
    if (word == "file")
      found.files.emplace_back(found.files.size() > first ? place : beforeAnyFile).name =
          fileNameIn(argument);
    else if (isOneOf(word, {"includegraph", "hideincludegraph"}))
      current.drawsGraph.includes = !word.starts_with("hide");
    else if (isOneOf(word, {"includedbygraph", "hideincludedbygraph"}))
      current.drawsGraph.includedBy = !word.starts_with("hide");
    else if (word == "ingroup")
      std::ranges::transform(split(argument, ' '), std::back_inserter(current.groups),
                             [](std::string_view group) { return std::string(group); });
    else if (isOneOf(word, {"defgroup", "addtogroup", "weakgroup"}))
      found.definedGroups.emplace_back(firstWord(argument));
  }
}

Documentation FileCommentReader::inSource(std::string_view text,
                                          std::span<const Comment> comments) const {
  Documentation found;
  size_t done = 0;
  bool isFirst = true;
  for (const Comment& each : comments) {
    if (each.offset < done || !isDocComment(text.substr(each.offset, each.size)))
      continue;
    const std::string_view comment = wholeComment(text, each);
    const bool isBanner = comment.starts_with("/***");
    const bool isRule = comment.starts_with("////");
    done = each.offset + (isRule ? each.size : comment.size());
    const size_t content = std::min(comment.find_first_not_of("/* \t"), comment.size());
    const bool endsItsLine = isOneOf(comment.substr(content, 1), {"\n", "\r"});
    const bool needsBanners = isBanner && !settings_.readsBanners;
    if (isRule || (isBanner && !endsItsLine) || (needsBanners && !settings_.inputsUnknown))
      continue;
    const FileComment place{.directivesBefore = each.directivesBefore,
                            .offset = each.offset,
                            .needs = needsBanners ? "JAVADOC_BANNER" : ""};
    read(comment, place, found);
    if (std::exchange(isFirst, false) && settings_.inputsUnknown && found.files.empty())
      if (const std::string_view alias = possibleAliasIn(comment); !alias.empty())
        found.files.emplace_back(place).needs += fmt::format("\\{}", alias);
  }
  return found;
}

Documentation FileCommentReader::inMarkdown(std::string_view text) const {
  Documentation found;
  read(text, {}, found);
  // An indented block is code, but only Markdown's whole grammar tells it from part of a list.
  for (FileComment& comment : found.files)
    for (const char* indented : {"    @file", "    \\file", "\t@file", "\t\\file"})
      comment.isSure &= !contains(text, indented);
  return found;
}

} // namespace incmap::inline doxygen
