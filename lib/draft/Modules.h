// Modules.h - Finds the folders that a project's sources are divided into, and their public
// headers.
#pragma once

#include "draft/Survey.h"

namespace incmap::inline draft {

struct Module {
  std::string name;
  std::vector<std::string> folders;           // Of sources, of public headers, or both.
  std::vector<FileId> files;                  // With the loose headers.
  std::vector<std::string> looseHeaders = {}; // Public ones that share a folder with others'.
};

struct Modules {
  std::string home;                 // The folder with src/ and include/ in it; usually the root.
  std::vector<std::string> library; // Those two, as far as they exist.
  std::string parent;               // Of the modules' sources.
  std::string twin;                 // Of their public headers; empty if those have no such layout.
  bool takesWholeTwin = false;      // Whether the twin's other subfolders are modules too.
  std::vector<Module> all;
};

/// If more than a few public headers would have to be listed one by one, none is.
Modules findModules(const Survey& survey, const FileSet& claimed);

} // namespace incmap::inline draft
