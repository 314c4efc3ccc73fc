#include "doxygen/model/TagFiles.h"

#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"

#include <pugixml.hpp>

namespace incmap {
namespace {

void addTagFile(const std::string& path, IncludeLists& lists, const SourceTree& tree) {
  const FileContent text = tree.readText(path, limits::databaseBytes);
  pugi::xml_document document;
  if (!document.load_buffer(text.view().data(), text.view().size(), pugi::parse_default,
                            pugi::encoding_utf8) ||
      !document.child("tagfile"))
    fail(path, "is not a Doxygen tag file");
  std::map<std::string_view, DocFileId> byFileName;
  std::vector<std::pair<DocFileId, pugi::xml_node>> compounds;
  for (const pugi::xml_node compound : document.child("tagfile").children("compound")) {
    if (std::string_view(compound.attribute("kind").value()) != "file")
      continue;
    InputFile file;
    file.uniqueName = compound.child_value("name");
    file.displayPath = compound.child_value("path") + file.uniqueName;
    file.page = stemOf(compound.child_value("filename"));
    file.documented = true;
    file.drawsGraph = {false, false};
    compounds.emplace_back(lists.files.add(std::move(file)), compound);
    byFileName[compound.child_value("filename")] = compounds.back().first;
  }
  // Doxygen matches these ids against file names, which fails once those have an extension.
  for (const auto& [file, compound] : compounds)
    for (const pugi::xml_node include : compound.children("includes"))
      if (const auto found = byFileName.find(include.attribute("id").value());
          found != byFileName.end())
        lists.files[file].includes.push_back({found->second, include.child_value()});
}

} // namespace

Diagnostics addTagFiles(IncludeLists& lists, const std::vector<std::string>& paths,
                        const SourceTree& tree) {
  Diagnostics problems;
  for (const std::string& path : paths) {
    try {
      addTagFile(path, lists, tree);
    } catch (const InputError& error) {
      problems.push_back(
          {Severity::Note,
           fmt::format("links into these docs count as unlinked names; the tag file {}",
                       tree.isAbsent(path) ? "does not exist" : error.what()),
           path});
    }
  }
  return problems;
}

} // namespace incmap
