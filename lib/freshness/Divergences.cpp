#include "freshness/Divergences.h"

#include "support/Path.h"
#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace incmap {
namespace {

using Kind = Divergence::Kind;

struct Explanation {
  std::string reason;
  std::string remedy;
};

/// `defined(A) && defined(B)` is made true by "A B"; anything else takes the user's judgement.
std::string remedyForCondition(const std::string& condition) {
  std::string macros = condition;
  for (const std::string_view noise : {"defined", "&&", "(", ")"})
    macros = replaceAll(macros, noise, " ");
  while (contains(macros, "  "))
    macros = replaceAll(macros, "  ", " ");
  if (!macros.empty() &&
      std::ranges::all_of(macros, [](char c) { return c == ' ' || isWordCharacter(c); }))
    return fmt::format("PREDEFINED += {}", trimmed(macros));
  return "make that condition true in PREDEFINED";
}

Explanation explain(Omission omission, const Include& include) {
  switch (omission) {
  case Omission::CondSection:
    return {"it is in a \\cond section", "add the section's label to ENABLED_SECTIONS"};
  case Omission::UnendedSection:
    return {"a header included above leaves a \\cond section open", "add the missing \\endcond"};
  case Omission::Computed:
    return {"a macro gives its name", "MACRO_EXPANSION = YES, with the macro in PREDEFINED"};
  case Omission::IncludeNext:
    return {"Doxygen ignores #include_next", "no setting mends this"};
  case Omission::Syntax:
    return {"a comment, digraph or line break comes before the name",
            "no setting mends this; write it plainly"};
  case Omission::NotPreprocessed:
    return {"Doxygen does not preprocess", "ENABLE_PREPROCESSING = YES"};
  default:
    return {fmt::format("{} is false for Doxygen",
                        include.condition.empty() ? "its condition" : include.condition),
            remedyForCondition(include.condition)};
  }
}

class Finder {
public:
  Finder(const IncludeLists& model, const IncludeGraph& compiled, FileCache& files)
      : model_(model), compiled_(compiled), root_(files.root()) {
    for (const InputFile& file : model.files) {
      const std::optional<FileId> id =
          file.isExternal() ? std::nullopt
                            : compiled.find(files.nameInGraph(files.probe(file.path).realPath));
      ids_.push_back(id.value_or(noId));
      if (id)
        inputs_[*id] = &file;
    }
  }

  std::vector<Divergence> run() && {
    for (size_t index = 0; index < model_.files.size(); ++index) {
      const InputFile& file = model_.files[index];
      if (ids_[index] == noId || !compiled_.isCompiled(ids_[index]) || file.linkedPage().empty() ||
          file.maybeInput || !file.refusal.empty())
        continue;
      name_ = compiled_.pathOf(ids_[index]);
      const std::span<const Include> includes = compiled_.includesOf(ids_[index]);
      for (const Include& include : includes)
        if (include.compiled && !include.forced())
          checkCompiled(file, include, includes);
      for (const PredictedInclude& link : file.includes)
        checkDrawn(link, includes);
    }
    return std::move(found_);
  }

private:
  void add(Kind kind, unsigned line, const std::string& spelling, Explanation why) {
    found_.push_back({name_, line, kind, spelling, std::move(why.reason), std::move(why.remedy)});
  }

  std::string includePathFor(const Include& include) const {
    const std::string target = joinPath(root_, compiled_.pathOf(include.target));
    const std::string spelling = withoutDots(include.spelling);
    const std::string folder = endsWithPath(target, spelling)
                                   ? target.substr(0, target.size() - spelling.size() - 1)
                                   : std::string(parentOf(target));
    return "INCLUDE_PATH += " +
           (isUnder(folder, root_) ? relativePath(folder, model_.settings.runFolder) : folder);
  }

  void checkCompiled(const InputFile& file, const Include& include, std::span<const Include> all) {
    const auto link = std::ranges::find(file.includes, include.line, &PredictedInclude::line);
    if (link == file.includes.end()) {
      const auto omission = file.omissions.find(include.line);
      const bool shownElsewhere =
          std::ranges::any_of(file.includes, [&](const PredictedInclude& other) {
            return other.spelling == include.spelling ||
                   (other.target != noId && ids_[other.target] == include.target);
          });
      if (!file.parsedAsC)
        add(Kind::Hidden, include.line, include.spelling,
            {"Doxygen does not read this file as C or C++",
             fmt::format("EXTENSION_MAPPING += {}=C++", extensionOf(file.path))});
      else if (!shownElsewhere &&
               (omission == file.omissions.end() || omission->second != Omission::Repeat))
        add(Kind::Hidden, include.line, include.spelling,
            explain(omission != file.omissions.end() ? omission->second : Omission::Condition,
                    include));
      return;
    }
    const bool someUnitAgrees =
        link->target != noId && std::ranges::any_of(all, [&](const Include& other) {
          return other.line == include.line && other.target == ids_[link->target];
        });
    if (include.target == noId || !link->isCertain())
      return;
    const std::string& opened = compiled_.pathOf(include.target);
    const auto input = inputs_.find(include.target);
    if (someUnitAgrees && model_.drops(link->target))
      add(Kind::Hidden, include.line, include.spelling,
          {"the included file is undocumented",
           "HIDE_UNDOC_RELATIONS = NO, or give that file a \\file comment"});
    else if (!someUnitAgrees && link->target != noId && !model_.files[link->target].isExternal())
      add(Kind::WrongTarget, include.line, include.spelling,
          {fmt::format("the docs link {}, but the compiler opens {}",
                       shortenPath(model_.files[link->target].path, root_), opened),
           withoutDots(joinPath(parentOf(file.path), include.spelling)) ==
                   model_.files[link->target].path
               ? "Doxygen looks beside the includer first, even for <>; rename or EXCLUDE that file"
               : includePathFor(include)});
    else if (link->target == noId && input != inputs_.end() && !input->second->linkedPage().empty())
      add(Kind::Unlinked, include.line, include.spelling,
          {fmt::format("Doxygen cannot tell that it means {}", opened), includePathFor(include)});
  }

  void checkDrawn(const PredictedInclude& link, std::span<const Include> includes) {
    const bool compiled = std::ranges::any_of(includes, [&](const Include& include) {
      return include.compiled && (include.line == link.line || include.spelling == link.spelling);
    });
    if (!compiled && link.isCertain() && !link.isModuleImport && !model_.drops(link.target))
      add(Kind::NotCompiled, link.line, link.spelling,
          {"its condition is true for Doxygen and false in every given build",
           "make that condition false in PREDEFINED, or add a build that takes it with -p"});
  }

  const IncludeLists& model_;
  const IncludeGraph& compiled_;
  const std::string& root_;
  std::vector<FileId> ids_; // By index into the model.
  std::unordered_map<FileId, const InputFile*> inputs_;
  std::string name_;
  std::vector<Divergence> found_;
};

} // namespace

std::vector<Divergence> findDivergences(const IncludeLists& model, const IncludeGraph& compiled,
                                        FileCache& files) {
  return Finder(model, compiled, files).run();
}

} // namespace incmap
