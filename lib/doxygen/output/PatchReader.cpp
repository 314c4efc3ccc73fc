// Splits a diff into the old and new text of each graph file in it.
#include "doxygen/output/GraphFile.h"

#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline doxygen {
namespace {

/// A web page's diff, copied as text, has spaces where its line breaks were.
std::string restoreLines(std::string_view text) {
  std::string lines;
  bool inTag = false;
  bool inHunkHeader = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    inTag = c == '<' || (inTag && c != '>');
    const std::string_view next = text.substr(at + 1, 12);
    const auto precedes = [&](std::initializer_list<std::string_view> starts) {
      return std::ranges::any_of(starts, [&](auto start) { return next.starts_with(start); });
    };
    if (c != ' ' || inTag) {
      lines += c;
    } else if (precedes({"@@"})) {
      lines += inHunkHeader ? ' ' : '\n';
      inHunkHeader = !inHunkHeader;
    } else if (precedes({"<"})) {
      lines += "\n ";
    } else {
      lines += precedes({"+<", "-<", "diff --git ", "--- ", "+++ "}) ? '\n' : ' ';
    }
  }
  return lines;
}

struct FileDiff {
  std::array<std::string, 2> names; // Old, new.
  std::array<std::string, 2> texts;
  std::array<long, 2> linesDue{}; // By the hunk headers, less those seen.
  unsigned hunks = 0;
  bool startsAtTop = false;
};

void startHunk(std::string_view header, FileDiff& file) {
  for (const size_t side : {0U, 1U}) {
    const auto range = split(between(header, side == 0 ? " -" : " +", " "), ',');
    file.linesDue[side] += range.size() > 1 ? parseNumber(range[1]).value_or(0) : 1;
    file.startsAtTop |= file.hunks == 0 && parseNumber(range[0]).value_or(0) <= 1;
  }
  ++file.hunks;
}

std::vector<FileDiff> splitFiles(std::string_view text) {
  std::vector<FileDiff> files;
  const std::vector<std::string_view> lines = split(text, '\n');
  for (size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = lines[i];
    if (line.starts_with("--- ") && i + 1 < lines.size() && lines[i + 1].starts_with("+++ ")) {
      const auto nameIn = [](std::string_view header) {
        return std::string(trimmed(split(header.substr(4), '\t').front()));
      };
      files.emplace_back().names = {nameIn(line), nameIn(lines[++i])};
    } else if (!files.empty() && line.starts_with("@@ ")) {
      startHunk(line, files.back());
    } else if (!files.empty() && isOneOf(line.substr(0, 1), {" ", "-", "+"})) {
      for (const size_t side : {0U, 1U}) {
        if (files.back().linesDue[side] > 0 && line[0] != (side == 0 ? '+' : '-')) {
          files.back().texts[side].append(line.substr(1)).append("\n");
          --files.back().linesDue[side];
        }
      }
    }
  }
  return files;
}

std::optional<PublishedGraph> readSide(const FileDiff& file, size_t side) {
  if (file.names[side] == "/dev/null" || file.texts[side].empty())
    return std::nullopt;
  std::string text = file.texts[side];
  const std::string& name = file.names[side];
  bool partial = file.hunks > 1 || !file.startsAtTop;
  if (contains(text, "<area") || extensionOf(name) == "map") { // Each area stands by itself.
    partial |= !contains(text, "</map>");
    text = (contains(text, "<map") ? "" : "<map>") + text + "</map>";
  } else if (partial) {
    fail(name, "is shown only in part");
  }
  PublishedGraph graph = readGraph(text, name);
  graph.partial |= partial;
  return graph;
}

} // namespace

bool isPatch(std::string_view text) {
  const size_t hunk = text.substr(0, 1 << 20).find("@@ -");
  return hunk != std::string_view::npos && contains(text.substr(0, hunk), "+++ ");
}

Patch readPatch(std::string_view text, const std::string& path) {
  const size_t hunk = std::min(text.find("@@ -"), text.size());
  const bool flattened = hunk > 0 && text[hunk - 1] == ' ';
  Patch patch;
  for (const FileDiff& file : splitFiles(flattened ? restoreLines(text) : std::string(text))) {
    const std::string& name = file.names[file.names[1] == "/dev/null" ? 0 : 1];
    if (!isOneOf(extensionOf(name), {"map", "svg", "dot"}) &&
        !contains(file.texts[1], "<area shape=\"rect\" id="))
      continue;
    if (file.linesDue[0] > 0 || file.linesDue[1] > 0)
      fail(path, "is cut off within {}; save the whole diff", nameOf(name));
    try {
      PatchedGraph change{readSide(file, 0), readSide(file, 1), std::string(parentOf(name))};
      const std::optional<PublishedGraph>& either = change.after ? change.after : change.before;
      if (either &&
          (isIncludeGraph(*either) || (either->title.empty() && !contains(name, "graph"))))
        patch.changes.push_back(std::move(change));
    } catch (const InputError&) {
      if (contains(name, "__incl"))
        patch.unreadable.push_back(name);
    }
  }
  if (patch.changes.empty())
    fail(path, "{}",
         patch.unreadable.empty()
             ? "is a diff that changes no include graph; name one of *__incl.map files"
             : "shows too little of its graphs; make it with full context (diff -U100000)");
  return patch;
}

} // namespace incmap::inline doxygen
