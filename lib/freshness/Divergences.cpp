#include "freshness/Divergences.h"

#include "support/Path.h"
#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace incmap::inline freshness {
namespace {

using Kind = Divergence::Kind;

struct Reason {
  std::string reason;
  std::string remedy;
};

/// `defined(A) && defined(B)` is made true by "A B"; anything else takes the user's judgement.
std::string remedyFor(const Condition& condition) {
  std::vector<std::string> macros;
  const std::function<bool(const Condition&)> collect = [&](const Condition& part) {
    if (part.kind() == Condition::Kind::All)
      return std::ranges::all_of(part.operands(), collect);
    macros.push_back(part.name());
    return part.kind() == Condition::Kind::Defined || part.kind() == Condition::Kind::Macro;
  };
  return collect(condition) ? "PREDEFINED += " + join(macros, " ")
                            : "make that condition true in PREDEFINED";
}

Reason reasonFor(WhyUnlisted omission, const Include& include) {
  switch (omission) {
  case WhyUnlisted::CondSection:
    return {"it is in a \\cond section", "add the section's label to ENABLED_SECTIONS"};
  case WhyUnlisted::UnendedSection:
    return {"a header included above leaves a \\cond section open", "add the missing \\endcond"};
  case WhyUnlisted::Computed:
    return {"a macro gives its name", "MACRO_EXPANSION = YES, with the macro in PREDEFINED"};
  case WhyUnlisted::IncludeNext:
    return {"Doxygen ignores #include_next", "no setting mends this"};
  case WhyUnlisted::Library:
    return {"Doxygen ignores the #import of a library", "no setting mends this"};
  case WhyUnlisted::Syntax:
    return {"a comment, digraph or line break comes before the name",
            "no setting mends this; write it plainly"};
  case WhyUnlisted::NotPreprocessed:
    return {"Doxygen does not preprocess", "ENABLE_PREPROCESSING = YES"};
  default:
    return {fmt::format("{} is false for Doxygen",
                        include.condition.empty() ? "its condition" : include.condition.text()),
            remedyFor(include.condition)};
  }
}

class Finder {
public:
  Finder(const IncludeLists& lists, const DoxygenSetup& setup, const IncludeGraph& compiled,
         FileCache& files)
      : lists_(lists), setup_(setup), compiled_(compiled), root_(files.root()) {
    for (const InputFile& file : lists.files) {
      const std::optional<FileId> id =
          file.isExternal() ? std::nullopt
                            : compiled.find(files.nameInGraph(files.probe(file.path).realPath));
      ids_.add(id.value_or(noId));
      if (id)
        inputs_[*id] = &file;
    }
  }

  std::vector<Divergence> run() && {
    for (const DocFileId index : lists_.files.ids()) {
      const InputFile& file = lists_.files[index];
      const bool isDescribed = file.isLinked() && !file.isAmbiguous && file.refusal.empty();
      if (!isDescribed || ids_[index] == noId || !compiled_.isCompiled(ids_[index]))
        continue;
      name_ = compiled_.pathOf(ids_[index]);
      const std::span<const Include> includes = compiled_.includesOf(ids_[index]);
      for (const Include& include : includes)
        if (include.compiled && !include.forced() && !include.imported)
          checkCompiled(file, include, includes);
      for (const ListEntry& entry : file.includes)
        checkDrawn(entry, includes);
    }
    return std::move(found_);
  }

private:
  void add(Kind kind, unsigned line, const std::string& spelling, Reason why) {
    found_.push_back({name_, line, kind, spelling, std::move(why.reason), std::move(why.remedy)});
  }

  std::string includePathFor(const Include& include) const {
    const std::string target = joinPath(root_, compiled_.pathOf(include.target));
    const std::string spelling = withoutDots(include.spelling.text());
    const std::string folder = endsWithPath(target, spelling)
                                   ? target.substr(0, target.size() - spelling.size() - 1)
                                   : std::string(parentOf(target));
    return "INCLUDE_PATH += " +
           (isUnder(folder, root_) ? relativePath(folder, setup_.settings.runFolder) : folder);
  }

  void checkCompiled(const InputFile& file, const Include& include, std::span<const Include> all) {
    const auto entry = std::ranges::find(file.includes, include.line, &ListEntry::line);
    if (entry == file.includes.end()) {
      const auto omission = file.omissions.find(include.line);
      const bool shownElsewhere = std::ranges::any_of(file.includes, [&](const ListEntry& other) {
        return other.spelling == include.spelling ||
               (other.target() != noId && ids_[other.target()] == include.target);
      });
      if (!file.parsedAsC)
        add(Kind::Hidden, include.line, include.spelling.str(),
            {"Doxygen does not read this file as C or C++",
             fmt::format("EXTENSION_MAPPING += {}=C++", extensionOf(file.path))});
      else if (!shownElsewhere &&
               (omission == file.omissions.end() || omission->second != WhyUnlisted::Repeat))
        add(Kind::Hidden, include.line, include.spelling.str(),
            reasonFor(omission != file.omissions.end() ? omission->second : WhyUnlisted::Condition,
                      include));
      return;
    }
    const bool someUnitAgrees =
        entry->target() != noId && std::ranges::any_of(all, [&](const Include& other) {
          return other.line == include.line && other.target == ids_[entry->target()];
        });
    if (include.target == noId || !entry->isCertain())
      return;
    const std::string& opened = compiled_.pathOf(include.target);
    const auto input = inputs_.find(include.target);
    if (someUnitAgrees && lists_.drops(entry->target()))
      add(Kind::Hidden, include.line, include.spelling.str(),
          {"the included file is undocumented",
           "HIDE_UNDOC_RELATIONS = NO, or give that file a \\file comment"});
    else if (!someUnitAgrees && entry->target() != noId &&
             !lists_.files[entry->target()].isExternal())
      add(Kind::WrongTarget, include.line, include.spelling.str(),
          {fmt::format("the docs link {}, but the compiler opens {}",
                       shortenPath(lists_.files[entry->target()].path, root_), opened),
           withoutDots(joinPath(parentOf(file.path), include.spelling.text())) ==
                   lists_.files[entry->target()].path
               ? "Doxygen looks beside the includer first, even for <>; rename or EXCLUDE that file"
               : includePathFor(include)});
    else if (entry->target() == noId && input != inputs_.end() &&
             !input->second->linkedPage().empty())
      add(Kind::Unlinked, include.line, include.spelling.str(),
          {fmt::format("Doxygen cannot tell that it means {}", opened), includePathFor(include)});
  }

  void checkDrawn(const ListEntry& entry, std::span<const Include> includes) {
    const bool compiled = std::ranges::any_of(includes, [&](const Include& include) {
      return include.compiled &&
             (include.line == entry.line || include.spelling.text() == entry.spelling);
    });
    if (!compiled && entry.line != 0 && entry.isCertain() && !entry.isModuleImport &&
        !lists_.drops(entry.target()))
      add(Kind::NotCompiled, entry.line, entry.spelling,
          {"its condition is true for Doxygen and false in every given build",
           "make that condition false in PREDEFINED, or add a build that takes it with -p"});
  }

  const IncludeLists& lists_;
  const DoxygenSetup& setup_;
  const IncludeGraph& compiled_;
  const std::string& root_;
  IdVector<DocFileId, FileId> ids_;
  std::map<FileId, const InputFile*> inputs_;
  std::string name_;
  std::vector<Divergence> found_;
};

} // namespace

std::vector<Divergence> findDivergences(const IncludeLists& lists, const DoxygenSetup& setup,
                                        const IncludeGraph& compiled, FileCache& files) {
  return Finder(lists, setup, compiled, files).run();
}

} // namespace incmap::inline freshness
