#include "commands/compiler/Compiler.h"

#include "commands/Remap.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/process/Process.h"

#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

#include <array>

namespace incmap::inline commands {
namespace {

bool isOtherLanguagesTool(std::string_view name) {
  return isOneOf(name, {"nasm", "yasm", "as", "ml", "ml64", "armasm", "rc", "llvm-rc", "rustc",
                        "valac", "swiftc", "ifort", "ifx", "ldc2", "gdc", "dmd", "cython"}) ||
         contains(name, "fortran") || name.starts_with("flang") || name.ends_with("windres") ||
         name.ends_with("-as");
}

bool isEmscripten(std::string_view name) {
  return isOneOf(stemOf(name), {"emcc", "em++"}); // Also .bat and .py.
}

/// Vendors' builds of Clang or MSVC, by a part of their names and of their own macros' names.
constexpr auto vendors = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"icx", "intel"},
    {"icpx", "intel"},
    {"icl", "intel"},
    {"tiarmclang", "_ti_"},
    {"armclang", "armc"},
});

void doubtIdentity(Compiler& compiler, std::string_view cause, std::string_view macros) {
  compiler.doubts.push_back(
      {fmt::format("{} {}", programName(compiler.name), cause),
       fmt::format("{}, or name a compiler that it resembles with --remap '{}=/usr/bin/clang' or "
                   "the like",
                   compiler.queryAdvice(), compiler.name),
       {std::string(macros)}});
}

/// What comes before `gcc` or `clang` is a target, unless it is one word, as in afl-gcc.
void readPrefix(Compiler& compiler, const std::string& prefix) {
  if (prefix == "mingw32")
    compiler.target = "i686-w64-mingw32";
  else if (contains(prefix, "-") || llvm::Triple(prefix).getArch() != llvm::Triple::UnknownArch)
    compiler.target = prefix;
  else if (!isOneOf(prefix, {"", "musl", "afl", "hfuzz", "llvm"}))
    doubtIdentity(compiler, "is for a target that incmap does not know", "");
}

/// CMake notes the compiler's maker and exact version, which outlives the compiler itself.
void applyCMakeRecord(Compiler& compiler, const std::string& buildFolder, const SourceTree& tree) {
  const std::string records = joinPath(buildFolder, "CMakeFiles");
  for (const FolderEntry& folder : tree.listFolder(records).entries) {
    for (const std::string_view language : {"CXX", "C"}) {
      const std::string path =
          fmt::format("{}/{}/CMake{}Compiler.cmake", records, folder.name, language);
      if (!tree.isFile(path) || !tree.isTrusted(path))
        continue;
      const FileContent text = tree.readText(path, limits::settingsBytes);
      const auto value = [&](std::string_view suffix) {
        return between(text, fmt::format("set(CMAKE_{}_COMPILER{} \"", language, suffix), "\"");
      };
      const Family family = value("_ID") == "GNU"             ? Family::Gcc
                            : value("_ID") == "MSVC"          ? Family::Msvc
                            : contains(value("_ID"), "Clang") ? Family::Clang
                                                              : Family::Unknown;
      if (value("") != replaceAll(compiler.name, "\\", "/") || family == Family::Unknown)
        continue;
      compiler.family = family;
      compiler.clMode |= family == Family::Msvc;
      compiler.version = value("_VERSION");
    }
  }
}

/// Reads paths such as VC/Tools/MSVC/14.38.33130/bin/Hostx64/x86/cl.exe, and older ones such as
/// Visual Studio 14.0/VC/bin/x86_amd64/cl.exe.
void readMsvcPath(Compiler& compiler) {
  const std::string path = lowerCase(replaceAll(compiler.name, "\\", "/"));
  if (const std::string_view toolset = between(path, "/msvc/14.", "/"); !toolset.empty())
    compiler.version = fmt::format("19.{}", toolset);
  else if (contains(path, "studio 14.0/"))
    compiler.version = "19.0";
  else if (contains(path, "studio 12.0/"))
    compiler.version = "18.0";

  const std::string_view folder = nameOf(parentOf(path));
  const std::string_view machine = folder.substr(folder.find('_') + 1);
  compiler.target = machine == "x86" || contains(path, "/vc/bin/cl") ? "i686"
                    : machine == "arm64"                             ? "aarch64"
                    : machine == "arm"                               ? "thumbv7"
                                                                     : "x86_64";
  compiler.target += "-pc-windows-msvc";
}

/// A compiler on Windows that names no target is for Windows; its folder tells of which kind.
std::string windowsTargetOf(const Compiler& compiler) {
  const std::string path = lowerCase(replaceAll(compiler.name, "\\", "/"));
  const auto has = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return contains(path, part); });
  };
  const std::string machine = has({"/mingw32/bin", "/clang32/bin", "i686"}) ? "i686" : "x86_64";
  if (has({"/cygwin"}))
    return machine + "-pc-cygwin";
  const bool isMinGw = !compiler.clMode && (compiler.family != Family::Clang ||
                                            has({"mingw", "/msys", "/clang64/", "/ucrt64/"}));
  return machine + (isMinGw ? "-w64-mingw32" : "-pc-windows-msvc");
}

/// /usr/bin/c++ says little, but the file that it links to says more.
void followLink(Compiler& compiler, const SourceTree& tree) {
  const std::optional<std::string> real = tree.realPath(compiler.path);
  const Compiler linked = compilerFromName(real.value_or(""));
  // Behind ccache's links, and for wrapper scripts, the name and /usr are the best that we have.
  if (linked.family != Family::Gcc && linked.family != Family::Clang)
    return;
  compiler.family = linked.family;
  compiler.target = compiler.target.empty() ? linked.target : compiler.target;
  compiler.version = linked.version;
  compiler.prefix = parentOf(parentOf(*real));
}

} // namespace

std::string Compiler::queryAdvice() const {
  return fmt::format("let incmap ask the compiler with --query-driver '*/{}'",
                     nameOf(replaceAll(name, "\\", "/")));
}

Compiler compilerFromName(std::string_view program) {
  const std::string name = programName(program);
  Compiler compiler{.name = std::string(program)};
  compiler.clMode = isOneOf(name, {"cl", "icx-cl", "icl"}) || name.starts_with("clang-cl");
  if (isOtherLanguagesTool(name)) {
    compiler.family = Family::OtherLanguage;
  } else if (isOneOf(name, {"cl", "icl"})) {
    compiler.family = Family::Msvc;
  } else if (isEmscripten(name)) {
    compiler.family = Family::Clang;
    compiler.target = "wasm32-unknown-emscripten";
  } else if (name == "zig") {
    compiler.family = Family::Clang;
  }

  const std::vector<std::string_view> parts = split(name, '-');
  for (size_t i = parts.size(); compiler.family == Family::Unknown && i-- > 0;) {
    if (isOneOf(parts[i], {"gcc", "g++", "cc", "c++"}))
      compiler.family = Family::Gcc;
    else if (parts[i].ends_with("clang") || parts[i].ends_with("clang++") ||
             isOneOf(parts[i], {"icx", "icpx", "hipcc"}))
      compiler.family = Family::Clang;
    else
      continue;
    readPrefix(compiler,
               join(std::vector(parts.begin(), parts.begin() + static_cast<long>(i)), "-"));
    if (i + 1 < parts.size() && parseNumber(split(parts[i + 1], '.').front()))
      compiler.version = parts[i + 1];
  }
  for (const auto& [vendor, macros] : vendors)
    if (parts.front() == vendor)
      doubtIdentity(compiler, "has macros of its own", macros);
  return compiler;
}

Compiler identifyCompiler(const std::string& program, Host host, const std::string& directory,
                          const std::string& buildFolder, const SourceTree& tree) {
  Compiler compiler = compilerFromName(program);
  compiler.host = compiler.family == Family::Msvc ? Host::Windows : host;
  const llvm::Triple here(llvm::sys::getDefaultTargetTriple());
  const bool isLocal =
      compiler.host == Host::Local || (compiler.host == Host::Apple && here.isOSDarwin());
  // On a Mac these are all Clang, and have nothing to do with their namesakes here.
  const bool isApplesOwn =
      host == Host::Apple && isOneOf(programName(program), {"cc", "c++", "gcc", "g++"});
  if (isApplesOwn)
    compiler.family = Family::Clang;

  if (!isWindowsPath(program) && (isLocal || !isApplesOwn)) {
    if (contains(program, "/"))
      compiler.path = withoutDots(joinPath(directory, program));
    else if (compiler.host != Host::Windows)
      compiler.path = findProgram(program).value_or("");
  }
  if (isLocal && compiler.family != Family::OtherLanguage)
    followLink(compiler, tree);
  if (compiler.family == Family::Msvc)
    readMsvcPath(compiler);
  applyCMakeRecord(compiler, buildFolder, tree);

  if (compiler.host == Host::Windows && compiler.target.empty())
    compiler.target = windowsTargetOf(compiler);
  if (compiler.family == Family::Unknown)
    doubtIdentity(compiler, "is not a compiler that incmap knows", "");
  return compiler;
}

} // namespace incmap::inline commands
