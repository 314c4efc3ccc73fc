#include "support/Path.h"

#include "support/Text.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

#include <array>
#include <filesystem>

namespace incmap {
namespace {

bool isSourceExtension(std::string_view extension) {
  return isOneOf(extension, {"c", "cc", "cp", "cpp", "cxx", "c++", "cppm", "ccm", "cxxm", "c++m",
                             "cu", "hip", "m", "mm"});
}

} // namespace

bool isAbsolute(std::string_view path) {
  return path.starts_with('/');
}

std::string joinPath(std::string_view folder, std::string_view path) {
  if (folder.empty() || isAbsolute(path))
    return std::string(path);
  llvm::SmallString<256> joined(folder);
  if (!path.empty())
    llvm::sys::path::append(joined, path);
  return joined.str().str();
}

// These three are asked of every file many times, and LLVM's own stand out in a profile.

std::string_view parentOf(std::string_view path) {
  const size_t slash = path.rfind('/');
  if (slash == std::string_view::npos)
    return {};
  return path.substr(0, std::max<size_t>(path.find_last_not_of('/', slash) + 1, 1));
}

std::string_view nameOf(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string_view extensionOf(std::string_view path) {
  const std::string_view name = nameOf(path);
  const size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? std::string_view() : name.substr(dot + 1);
}

std::string_view stemOf(std::string_view path) {
  return llvm::sys::path::stem(path);
}

std::string_view baseNameOf(std::string_view path) {
  const std::string_view name = nameOf(path);
  return name.substr(0, name.find('.', 1));
}

std::string programName(std::string_view program) {
  std::string name = lowerCase(nameOf(replaceAll(program, "\\", "/")));
  if (name.ends_with(".exe"))
    name.resize(name.size() - 4);
  return name;
}

std::string withoutDots(std::string_view path) {
  while (path.starts_with("//")) // LLVM would take what follows for the name of a server.
    path.remove_prefix(1);
  llvm::SmallString<256> clean(path);
  llvm::sys::path::remove_dots(clean, /*remove_dot_dot=*/true);
  return clean.str().str();
}

bool isUnder(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

bool endsWithPath(std::string_view path, std::string_view tail) {
  return path.ends_with(tail) &&
         (path.size() == tail.size() || path[path.size() - tail.size() - 1] == '/');
}

std::string shortenPath(std::string_view path, std::string_view root) {
  if (root.empty() || !isUnder(path, root))
    return std::string(path);
  if (path.size() == root.size())
    return ".";
  return std::string(path.substr(root.size() + (root.ends_with('/') ? 0 : 1)));
}

std::string relativePath(std::string_view path, std::string_view folder) {
  return std::filesystem::path(path).lexically_relative(folder).string();
}

bool isCFamilySource(std::string_view path) {
  return isSourceExtension(lowerCase(extensionOf(path)));
}

bool isCFamilyFile(std::string_view path) {
  const std::string extension = lowerCase(extensionOf(path));
  return isSourceExtension(extension) ||
         isOneOf(extension, {"h", "hh", "hpp", "hxx", "h++", "inl", "inc", "ipp", "ixx", "ii",
                             "i++", "tpp", "tcc", "txx", "cuh"});
}

bool isDocumentOrMedia(std::string_view path) {
  const std::string name = lowerCase(nameOf(path));
  const std::string_view extension = extensionOf(name);
  const auto startsName = [&](std::string_view word) { return name.starts_with(word); };
  return isOneOf(extension, {"md",    "markdown", "rst", "adoc", "dox", "tex",  "html", "htm",
                             "xhtml", "css",      "pdf", "png",  "jpg", "jpeg", "gif",  "ico",
                             "svg",   "map",      "md5", "dot",  "log", "orig", "rej",  "bak"}) ||
         name.ends_with('~') ||
         (isOneOf(extension, {"", "txt"}) &&
          std::ranges::any_of(std::array{"readme", "licen", "copying", "authors", "change", "news",
                                         "notice", "release", "todo", "thanks", "doxyfile"},
                              startsName));
}

bool mayHoldIncludes(std::string_view path) {
  if (isCFamilyFile(path))
    return true;
  const std::string name = lowerCase(nameOf(path));
  return !isDocumentOrMedia(name) && !name.starts_with('.') &&
         !isOneOf(stemOf(name), {"makefile", "kconfig", "kbuild", "configure", "build", "meson"}) &&
         !isOneOf(extensionOf(name),
                  {"txt",  "xml", "json",  "yaml", "yml", "toml", "ini", "cfg", "csv", "patch",
                   "diff", "py",  "sh",    "bash", "bat", "pl",   "pm",  "awk", "rb",  "js",
                   "ts",   "go",  "rs",    "java", "cs",  "am",   "ac",  "m4",  "mk",  "bzl",
                   "gn",   "gni", "ninja", "bin",  "o",   "a",    "so",  "d"}) &&
         (extensionOf(name) != "cmake" || isCFamilyFile(stemOf(name)));
}

} // namespace incmap
