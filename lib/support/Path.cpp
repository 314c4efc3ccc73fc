#include "support/Path.h"

#include "support/Text.h"

#include <array>
#include <climits>
#include <cstdlib>
#include <filesystem>

namespace incmap {

bool isAbsolute(std::string_view path) {
  return path.starts_with('/');
}

std::string joinPath(std::string_view folder, std::string_view path) {
  if (folder.empty() || isAbsolute(path))
    return std::string(path);
  std::string joined(folder);
  if (!path.empty() && !joined.ends_with('/'))
    joined += '/';
  return joined.append(path);
}

std::string_view parentOf(std::string_view path) {
  const size_t slash = path.rfind('/');
  if (slash == std::string_view::npos)
    return {};
  return path.substr(0, slash == 0 ? 1 : slash);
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
  const std::string_view name = nameOf(path);
  return name.substr(0, name.rfind('.'));
}

std::string programName(std::string_view program) {
  std::string name = lowerCase(nameOf(replaceAll(program, "\\", "/")));
  if (name.ends_with(".exe"))
    name.resize(name.size() - 4);
  return name;
}

std::string withoutDots(std::string_view path) {
  std::vector<std::string_view> kept;
  for (const std::string_view segment : split(path, '/')) {
    if (segment == ".." && !kept.empty() && kept.back() != "..")
      kept.pop_back();
    else if (!segment.empty() && segment != "." && (segment != ".." || !isAbsolute(path)))
      kept.push_back(segment);
  }
  return (isAbsolute(path) ? "/" : "") + join(kept, "/");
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

std::string absolutePath(std::string_view path) {
  return isAbsolute(path) ? std::string(path)
                          : joinPath(std::filesystem::current_path().string(), path);
}

std::optional<std::string> realPath(const std::string& path) {
  std::array<char, PATH_MAX> buffer; // NOLINT(*-member-init): realpath fills it.
  if (::realpath(path.c_str(), buffer.data()) == nullptr)
    return std::nullopt;
  return std::string(buffer.data());
}

std::string resolvedPath(std::string_view path) {
  const std::string absolute = absolutePath(path);
  if (auto real = realPath(absolute))
    return std::move(*real);
  return withoutDots(absolute);
}

bool isCFamilySource(std::string_view path) {
  return isOneOf(lowerCase(extensionOf(path)), {"c", "cc", "cp", "cpp", "cxx", "c++", "cppm", "ccm",
                                                "cxxm", "c++m", "cu", "hip", "m", "mm"});
}

bool isCFamilyFile(std::string_view path) {
  return isCFamilySource(path) ||
         isOneOf(lowerCase(extensionOf(path)), {"h", "hh", "hpp", "hxx", "h++", "inl", "inc", "ipp",
                                                "ixx", "ii", "i++", "tpp", "tcc", "txx", "cuh"});
}

} // namespace incmap
