#include "cut/patch/EditFile.h"

#include "cut/patch/Branches.h"
#include "cut/patch/LineKinds.h"
#include "cut/patch/UnifiedDiff.h"
#include "source/IncludeConditions.h"
#include "support/Error.h"
#include "support/Text.h"
#include "support/files/Encoding.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace incmap::inline cut {
namespace {

using Lines = std::vector<std::string>;

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// What follows the `#` of a directive that opens a block.
std::string opening(const Condition& test) {
  if (test.kind() == Condition::Kind::Defined)
    return "ifdef " + test.name();
  if (test.kind() == Condition::Kind::Not &&
      test.operands().front().kind() == Condition::Kind::Defined)
    return "ifndef " + test.operands().front().name();
  return "if " + test.text();
}

class Editor {
public:
  Editor(std::string_view text, std::string_view path)
      : text_(text), lines_(classifyLines(text_)), lexed_(lexFile(text_, strings_)),
        branches_(lexed_, path),
        ending_(lines_.size() > 1 && lines_[1].text.ends_with("\r\n") ? "\r\n" : "\n") {
    while (firstCode_ < lines_.size() && !lines_[firstCode_].hasCode)
      ++firstCode_;
  }

  void apply(IncludeEdits change) {
    for (const unsigned line : change.removed)
      erase(line, endOf(line));
    std::ranges::sort(change.added, {}, &NewInclude::spelling);
    for (const NewInclude& include : change.added)
      add(include, change.removed);
    for (const Block& block : branches_.blocks())
      dropEmptyBranches(block);
    closeGaps();
  }

  std::vector<DiffLine> diffLines() const {
    std::vector<DiffLine> all;
    for (unsigned line = 0; line < lines_.size(); ++line) {
      const auto replacement = replaced_.find(line);
      if (line > 0)
        all.push_back({replacement != replaced_.end() ? '-' : ' ', std::string(lines_[line].text)});
      if (replacement != replaced_.end() && !replacement->second.empty())
        all.push_back({'+', replacement->second + ending_});
      for (const std::string& added : insertedAfter(line))
        all.push_back({'+', added + ending_});
    }
    return all;
  }

  void writeForParsing(EditedFile& edited) const {
    // Where a unit skips an added line, it skips the #line after it too.
    std::set<unsigned> renumbered;
    for (const auto& [line, added] : inserted_) {
      renumbered.insert(line);
      for (const Block& block : branches_.blocks())
        for (const Directive* branch : block)
          if (block.front()->line <= line && line < branch->line)
            renumbered.insert(endOf(branch->line));
    }
    llvm::append_range(edited.editedLines, llvm::make_first_range(replaced_));
    const auto write = [&](std::string_view text, unsigned original) {
      edited.forParsing.append(text).append(text.ends_with('\n') ? "" : "\n");
      edited.originalLines.push_back(original);
    };
    for (unsigned line = 0; line < lines_.size(); ++line) {
      const auto replacement = replaced_.find(line);
      if (line > 0)
        write(replacement != replaced_.end() ? replacement->second : lines_[line].text, line);
      for (const std::string& added : insertedAfter(line))
        write(added, 0);
      if (renumbered.contains(line))
        write(fmt::format("#line {}", line + 1), 0);
    }
  }

private:
  unsigned endOf(unsigned line) const { return std::max(line, lines_[line].directiveEnd); }
  bool isBlank(unsigned line) const { return trimmed(lines_[line].text).empty(); }

  const Lines& insertedAfter(unsigned line) const {
    static const Lines none;
    const auto found = inserted_.find(line);
    return found != inserted_.end() ? found->second : none;
  }

  /// The end of a comment that began on an earlier line, if the directive follows one.
  std::string_view commentBefore(unsigned line) const {
    const std::string_view before = lines_[line].text.substr(0, lines_[line].hashColumn);
    const size_t end = before.find("*/");
    return end < before.find("/*") ? before.substr(0, end + 2) : "";
  }

  void erase(unsigned first, unsigned last) {
    for (unsigned line = first; line <= last; ++line)
      replaced_[line] = line == first ? commentBefore(line) : "";
  }

  /// The `#` with the directive's own indentation on both sides.
  std::string hashLike(unsigned line) const {
    const std::string_view text = lines_[line].text;
    const size_t hash = lines_[line].hashColumn;
    return text.find_first_not_of(" \t") == hash && text[hash] == '#'
               ? std::string(text.substr(0, text.find_first_not_of(" \t", hash + 1)))
               : "#";
  }

  Condition conditionAt(unsigned line) const { return branches_.conditionAt(line); }

  /// Without the terms that the file's own macros decide, as those may not be set yet at its top.
  Condition conditionOf(const NewInclude& include) const {
    const auto isSetHere = [&](const Condition& term) {
      const std::vector<std::string_view> macros = macrosNamedIn(term.text());
      return std::ranges::any_of(lexed_.directives, [&](const Directive& each) {
        return (each.kind == DirectiveKind::Define || each.kind == DirectiveKind::Undef) &&
               llvm::is_contained(macros, each.name.text());
      });
    };
    std::vector<Terms> cases;
    for (const unsigned use : include.uses) {
      Terms& terms = cases.emplace_back();
      addTerms(terms, include.proviso);
      addTerms(terms, include.alwaysExists ? Condition() : conditionAt(use));
      std::erase_if(terms, isSetHere);
    }
    return simplestAnyOf(std::move(cases));
  }

  /// Where a new include goes, and the include whose form it takes.
  struct Slot {
    unsigned after = 0;
    unsigned like = 0;
  };

  /// Among includes of its own kind if possible, and in order if those are. Those amid code will
  /// not do, as they may lie in a namespace or in `extern "C"`.
  std::optional<Slot> slotFor(const NewInclude& include, const Condition& condition,
                              const std::set<unsigned>& removed, bool ofAnyKind = false) const {
    const Directive* last = nullptr;
    std::vector<const Directive*> alike; // The last run of them.
    bool opensFile = false;
    for (const Directive& other : lexed_.directives) {
      if (!other.isInclude() || other.line >= *include.uses.begin() ||
          (other.line > firstCode_ && !removed.contains(other.line)) ||
          conditionAt(other.line) != condition)
        continue;
      const bool isFirst = std::exchange(last, &other) == nullptr;
      if (ofAnyKind || other.angled != include.spelling.starts_with('<'))
        continue;
      if (alike.empty() || endOf(alike.back()->line) + 1 != other.line) {
        alike.clear();
        opensFile = isFirst;
      }
      alike.push_back(&other);
    }
    if (last == nullptr)
      return std::nullopt;
    const auto after = [&](const Directive* other) {
      return Slot{endOf(other->line), other->line};
    };
    const auto nameOf = [](const Directive* each) { return each->name.text(); };
    if (alike.empty() || !std::ranges::is_sorted(alike, {}, nameOf))
      return after(alike.empty() ? last : alike.back());
    const auto next = std::ranges::upper_bound(
        alike, std::string_view(include.spelling).substr(1, include.spelling.size() - 2), {},
        nameOf);
    if (next != alike.begin())
      return after(*(next - 1));
    // A source's own header, or a precompiled one, has to stay first.
    const Directive* first = alike.front();
    return (opensFile && !first->angled) || !commentBefore(first->line).empty()
               ? after(first)
               : Slot{first->line - 1, first->line};
  }

  /// For a file without includes: after its guard and leading macros, or else its opening comment.
  unsigned topOfFile(unsigned firstUse) const {
    unsigned top = 0;
    for (unsigned line = 1; line < std::min(firstUse, firstCode_); ++line)
      if (lines_[line].directiveEnd != 0 && conditionAt(endOf(line) + 1).empty())
        top = endOf(line);
    if (top != 0)
      return top;
    bool inComment = false;
    for (unsigned line = 1; line < std::min(firstUse, firstCode_); ++line) {
      const std::string_view text = lines_[line].text;
      if (lines_[line].directiveEnd != 0 || (isBlank(line) && !inComment))
        return isBlank(line) ? line - 1 : 0;
      if (!trimmed(text).starts_with("//") || inComment)
        inComment = !trimmed(text).ends_with("*/");
    }
    return 0;
  }

  void add(const NewInclude& include, const std::set<unsigned>& removed) {
    const auto insert = [&](unsigned after, unsigned like) {
      inserted_[after].push_back(hashLike(like) + "include " + include.spelling);
    };
    // What another include needs goes right before it, where it used to arrive.
    const unsigned firstUse = *include.uses.begin();
    if (std::ranges::any_of(lexed_.directives, [&](const Directive& each) {
          return each.line == firstUse && each.isInclude() && commentBefore(firstUse).empty() &&
                 conditionAt(firstUse) == conditionAt(*include.uses.rbegin());
        })) {
      insert(firstUse - 1, firstUse);
      return;
    }
    const Condition condition = conditionOf(include);
    if (const std::optional<Slot> slot = slotFor(include, condition, removed)) {
      insert(slot->after, slot->like);
      return;
    }
    // After the last include of any kind, since any of them may set what the condition tests.
    const std::optional<Slot> neighbour = slotFor(include, {}, removed, /*ofAnyKind=*/true);
    const unsigned after = neighbour ? neighbour->after : topOfFile(firstUse);
    Lines added{"#include " + include.spelling};
    if (!condition.empty())
      added = {"#" + opening(condition), added.front(), "#endif"};
    Lines& here = inserted_[after];
    if (here.empty() && !neighbour && after > 0)
      here.emplace_back();
    if (!neighbour && !isBlank(after + 1))
      added.emplace_back();
    if (here.size() > 1 && here.back().empty())
      here.pop_back();
    llvm::append_range(here, added);
  }

  /// Whether only comments are left between the two.
  bool isEmpty(const Directive& branch, const Directive& next) const {
    for (unsigned line = endOf(branch.line); line < next.line; ++line)
      if (inserted_.contains(line) ||
          (line > endOf(branch.line) && (lines_[line].hasCode || lines_[line].directiveEnd != 0) &&
           (!replaced_.contains(line) || contains(replaced_.at(line), "#"))))
        return false;
    return true;
  }

  /// A later branch takes over the negated tests of those that go.
  void dropEmptyBranches(const Block& block) {
    const auto isEdited = [&](size_t index) {
      const auto edit = replaced_.upper_bound(block[index]->line);
      return edit != replaced_.end() && edit->first < block[index + 1]->line;
    };
    std::vector<bool> empty;
    bool emptied = false;
    for (size_t index = 0; index + 1 < block.size(); ++index) {
      empty.push_back(isEmpty(*block[index], *block[index + 1]));
      emptied |= empty.back() && isEdited(index);
    }
    if (!emptied)
      return;
    std::vector<Condition> skipped;
    bool isOpen = false;
    for (size_t index = 0; index + 1 < block.size(); ++index) {
      const Directive& branch = *block[index];
      if (empty[index]) {
        erase(branch.line, block[index + 1]->line - 1);
        skipped.push_back(testOf(branch).negated());
        continue;
      }
      if (!skipped.empty()) {
        std::vector<Condition> terms = skipped;
        terms.push_back(testOf(branch));
        const Condition test = Condition::allOf(terms);
        erase(branch.line, endOf(branch.line));
        replaced_[branch.line] +=
            hashLike(branch.line) + (isOpen ? "elif " + test.text() : opening(test));
      }
      isOpen = true;
    }
    if (!isOpen)
      erase(block.back()->line, endOf(block.back()->line));
  }

  /// Where lines go from between two blank ones, one of those goes too.
  void closeGaps() {
    bool afterBlank = !inserted_.contains(0);
    bool afterErased = false;
    for (unsigned line = 1; line < lines_.size(); ++line) {
      const auto replacement = replaced_.find(line);
      if (replacement != replaced_.end() && replacement->second.empty())
        afterErased = true;
      else if (std::exchange(afterErased, false) && afterBlank && isBlank(line))
        erase(line, line);
      else
        afterBlank = isBlank(line);
      afterBlank &= !inserted_.contains(line);
    }
  }

  StringPool strings_;
  std::string text_;
  std::vector<ClassifiedLine> lines_;
  LexedFile lexed_;
  Branches branches_;
  std::string ending_;
  unsigned firstCode_ = 1;

  // Without line endings.
  std::map<unsigned, std::string> replaced_; // By an empty text if the line goes.
  std::map<unsigned, Lines> inserted_;       // By the line that they follow.
};

/// The mark stays at the start of the file, whichever line comes to be first.
void restoreMark(std::vector<DiffLine>& lines) {
  if (lines.front().sign == ' ') {
    lines.front().text.insert(0, byteOrderMark);
    return;
  }
  if (const auto kept = std::ranges::find(lines, ' ', &DiffLine::sign); kept != lines.end()) {
    const bool isFirstOnOneSide = std::all_of(
        lines.begin(), kept, [&](const DiffLine& line) { return line.sign == lines.front().sign; });
    if (isFirstOnOneSide) {
      kept->sign = '-';
      lines.insert(kept + 1, {'+', std::string(kept->text)});
    }
  }
  for (const char sign : {'-', '+'})
    if (const auto first = std::ranges::find(lines, sign, &DiffLine::sign); first != lines.end())
      first->text.insert(0, byteOrderMark);
}

} // namespace

EditedFile editFile(const std::string& path, std::string_view bytes, const IncludeEdits& change) {
  if (hasUtf16Mark(bytes) || contains(replaceAll(bytes, "\r\n", ""), "\r"))
    fail(path, "{}, so a patch cannot name its lines; save it as UTF-8 with LF or CRLF",
         hasUtf16Mark(bytes) ? "it is UTF-16" : "it ends lines with a bare carriage return");
  const bool isMarked = bytes.starts_with(byteOrderMark);
  Editor editor(bytes.substr(isMarked ? byteOrderMark.size() : 0), path);
  editor.apply(change);
  std::vector<DiffLine> lines = editor.diffLines();
  if (isMarked)
    restoreMark(lines);
  EditedFile edited;
  edited.diff = unifiedDiff(path, lines);
  editor.writeForParsing(edited);
  return edited;
}

} // namespace incmap::inline cut
