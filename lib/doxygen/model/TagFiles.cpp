#include "doxygen/model/TagFiles.h"

#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"

#include <pugixml.hpp>

namespace incmap::inline doxygen {
namespace {

void addTagFile(const std::string& path, const Settings& settings, IncludeLists& lists,
                const SourceTree& tree) {
  const FileContent text = decodeText(tree.readBytes(path, limits::databaseBytes), path);
  const auto noteName = [&, isTrusted = tree.isTrusted(path)](const std::string& name) {
    if (!isTrusted)
      lists.untrustedTags.insert({name, std::string(nameOf(name))});
  };
  pugi::xml_document document;
  if (!document.load_buffer(text.view().data(), text.view().size(), pugi::parse_default,
                            pugi::encoding_utf8) ||
      !document.child("tagfile"))
    fail(path, "is not a Doxygen tag file");
  std::multimap<std::string, DocFileId> byFileName;
  for (const DocFileId own : lists.files.ids())
    if (!lists.files[own].isExternal() && settings.hasPlainPageNames)
      byFileName.emplace(pageNameOf(nameOf(lists.files[own].path), settings.naming), own);
  std::vector<std::pair<DocFileId, pugi::xml_node>> compounds;
  for (const pugi::xml_node compound : document.child("tagfile").children("compound")) {
    if (std::string_view(compound.attribute("kind").value()) != "file")
      continue;
    InputFile file;
    file.uniqueName = compound.child_value("name");
    file.displayPath = compound.child_value("path") + file.uniqueName;
    file.page = stemOf(compound.child_value("filename"));
    noteName(file.displayPath);
    file.documented = true;
    file.drawsGraph = {false, false};
    compounds.emplace_back(lists.files.add(std::move(file)), compound);
    byFileName.emplace(compound.child_value("filename"), compounds.back().first);
  }
  // Doxygen matches these ids against the tag file's page names, which fails once those have an
  // extension. It also matches them against the project's own, before it tells namesakes apart.
  for (const auto& [file, compound] : compounds) {
    for (const pugi::xml_node include : compound.children("includes")) {
      noteName(include.child_value());
      const auto [first, end] = byFileName.equal_range(include.attribute("id").value());
      for (auto found = first; found != end; ++found)
        lists.files[file].includes.push_back({found->second, include.child_value()});
    }
  }
}

} // namespace

Diagnostics addTagFiles(IncludeLists& lists, const Settings& settings, const SourceTree& tree) {
  Diagnostics problems;
  for (const std::string& path : settings.tagFiles) {
    try {
      addTagFile(path, settings, lists, tree);
    } catch (const InputError& error) {
      lists.unreadTagFiles.push_back(path);
      const bool isAbsent = tree.isAbsent(path);
      problems.push_back(
          {.severity = isAbsent ? Severity::Note : Severity::Warning,
           .message = fmt::format("links into these docs count as unlinked names; the tag file {}",
                                  isAbsent ? "does not exist" : error.what()),
           .file = path,
           .gap = isAbsent ? Gap::None : Gap::Docs});
    }
  }
  return problems;
}

} // namespace incmap::inline doxygen
