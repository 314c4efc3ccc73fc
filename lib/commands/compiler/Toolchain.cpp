#include "commands/compiler/Toolchain.h"

#include "source/ClangInvocation.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Glob.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/SourceTree.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

namespace incmap::inline commands {
namespace {

unsigned majorOf(std::string_view version) {
  return parseNumber(version.substr(0, version.find_first_of(".-"))).value_or(0);
}

/// The folder such as /usr/lib/gcc/x86_64-linux-gnu/12; empty if there is none.
std::string findGccInstall(const Compiler& compiler, const SourceTree& tree) {
  const llvm::Triple host(llvm::sys::getDefaultTargetTriple());
  std::string best;
  for (const char* library : {"lib/gcc", "lib/gcc-cross", "lib64/gcc"}) {
    const std::string targets = joinPath(compiler.prefix, library);
    for (const FolderEntry& target : tree.listFolder(targets).entries) {
      const llvm::Triple triple(llvm::Triple::normalize(target.name));
      if (compiler.target.empty() ? triple.getArch() != host.getArch() || triple.isOSWindows()
                                  : target.name != compiler.target)
        continue;
      for (const FolderEntry& version : tree.listFolder(joinPath(targets, target.name)).entries) {
        const std::string folder = fmt::format("{}/{}/{}", targets, target.name, version.name);
        if (tree.isFile(folder + "/include/stddef.h") &&
            (compiler.version.empty() ? majorOf(version.name) > majorOf(nameOf(best))
                                      : majorOf(version.name) == majorOf(compiler.version)))
          best = folder;
      }
    }
  }
  return best;
}

std::string defaultGccStandard(std::string_view language, unsigned major) {
  if (language == "c")
    return major >= 15  ? "-std=gnu2x"
           : major >= 8 ? "-std=gnu17"
           : major >= 5 ? "-std=gnu11"
                        : "-std=gnu89";
  return major >= 16   ? "-std=gnu++20"
         : major >= 11 ? "-std=gnu++17"
         : major >= 6  ? "-std=gnu++14"
                       : "-std=gnu++98";
}

/// Undefines the macros and operators of Clang that GCC lacks in that version.
void hideClang(unsigned gccMajor, bool usesClangsHeaders, ToolchainFlags& toolchain) {
  const auto hide = [&](std::string_view macros) {
    for (const std::string_view macro : split(macros, ' '))
      toolchain.before.push_back(fmt::format("-U{}", macro));
  };
  hide("__clang__ __clang_major__ __clang_minor__ __clang_patchlevel__ __clang_version__ __llvm__ "
       "__has_warning __is_identifier __has_declspec_attribute __has_constexpr_builtin "
       "__is_target_arch __is_target_vendor __is_target_os __is_target_environment "
       "__building_module");
  // Clang's own built-in headers need these two, so they go only where others serve.
  if (gccMajor < 14 && !usesClangsHeaders)
    hide("__has_feature __has_extension");
  if (gccMajor < 10)
    hide("__has_builtin");
  if (gccMajor < 15)
    hide("__has_embed");
}

void doubtImitated(const Compiler& compiler, std::string_view what, Words macros, bool onlyValues,
                   ToolchainFlags& toolchain) {
  toolchain.doubts.push_back(
      {.cause = fmt::format("{} was not asked for {}", programName(compiler.name), what),
       .remedy = "install it if it is absent, and " + compiler.queryAdvice(),
       .macros = std::move(macros),
       .onlyValues = onlyValues});
}

/// `version` is as much of it as is known.
void doubtVersion(const CompileOptions& options, std::string_view version,
                  ToolchainFlags& toolchain) {
  const Compiler& compiler = options.compiler;
  const bool isClang = compiler.family == Family::Clang;
  Words macros{isClang ? "__clang_minor" : "__gnuc_patch", "__clang_patch"};
  if (isClang && majorOf(version) != LLVM_VERSION_MAJOR)
    macros.emplace_back("__clang_major");
  if (!isClang && !contains(version, "."))
    macros.emplace_back("__gnuc_minor");
  if (!isClang && version.empty())
    macros.insert(macros.end(), {"__gnuc__", "__gnug__"});
  // The default standard goes by the version, and so does the number of a draft.
  std::string_view standard;
  for (const Words& flag : options.flags.dialect)
    if (flag.front().starts_with("-std="))
      standard = flag.front();
  const bool isSettled = standard.empty()
                             ? !isClang && !version.empty()
                             : parseNumber(standard.substr(standard.size() - 2)) &&
                                   !(standard.end()[-2] == '2' && standard.back() != '0');
  const bool isOurs = isClang && majorOf(version) == LLVM_VERSION_MAJOR;
  if (!isSettled && !isOurs)
    macros.insert(macros.end(), {"__cplusplus", "__stdc_version__"});
  doubtImitated(compiler, "its version", std::move(macros), /*onlyValues=*/true, toolchain);
  if (!isOurs)
    doubtImitated(compiler, "its features", {"__cpp_", "__stdc_iso_", "__stdc_iec_"},
                  /*onlyValues=*/false, toolchain);
}

void matchGcc(const CompileOptions& options, ToolchainFlags& toolchain, const SourceTree& tree) {
  const Compiler& compiler = options.compiler;
  const std::string install = findGccInstall(compiler, tree);
  std::string version = compiler.version;
  if (!install.empty()) {
    // Clang puts <resource folder>/include just where GCC puts its own built-in headers.
    toolchain.after.push_back("-resource-dir=" + install);
    if (tree.isFile(install + "/crtbegin.o"))
      toolchain.before.push_back("--gcc-install-dir=" + install);
    if (const std::string newlib = joinPath(compiler.prefix, compiler.target);
        !compiler.target.empty() && !contains(compiler.target, "linux") &&
        tree.isFolder(newlib + "/include"))
      toolchain.before.push_back("--sysroot=" + newlib);
    if (!contains(version, "."))
      version = split(nameOf(install), '-').front();
  }
  if (!options.flags.hasDialectFlag("fgnuc-version="))
    doubtVersion(options, version, toolchain);
  if (version.empty()) {
    version = "12";
    toolchain.remarks.push_back(
        {RemarkKind::Note, programName(compiler.name) +
                               " is not installed and is taken for GCC 12; set another "
                               "version with --add-flag=-fgnuc-version=N"});
  }
  const unsigned major = majorOf(version);
  toolchain.before.push_back("-fgnuc-version=" +
                             (contains(version, ".") ? version : version + ".1"));
  if (isOneOf(options.flags.language, {"c", "c++"}))
    toolchain.before.push_back(defaultGccStandard(options.flags.language, major));

  hideClang(major, /*usesClangsHeaders=*/install.empty(), toolchain);

  // GCC tells the preprocessor of sanitizers with macros; Clang only with __has_feature.
  for (const Words& words : options.flags.dialect) {
    const std::string& flag = words.front();
    if (flag.starts_with("-fsanitize=") && contains(flag, "address"))
      toolchain.before.emplace_back("-D__SANITIZE_ADDRESS__");
    if (flag.starts_with("-fsanitize=") && contains(flag, "thread"))
      toolchain.before.emplace_back("-D__SANITIZE_THREAD__");
  }
}

/// Whether it is installed with the built-in headers that we use, and has no configuration files.
bool isOurClang(const Compiler& compiler, const SourceTree& tree) {
  if (compiler.family != Family::Clang || compiler.host != Host::Local ||
      !tree.isFile(compiler.path))
    return false;
  const std::string folder(parentOf(tree.resolvedPath(compiler.path)));
  const auto isConfiguration = [](const FolderEntry& each) { return each.name.ends_with(".cfg"); };
  return tree.resolvedPath(fmt::format("{}/../lib/clang/{}", folder, LLVM_VERSION_MAJOR)) ==
             tree.resolvedPath(clangResourceFolder(tree)) &&
         tree.isAbsent("/etc/clang") &&
         std::ranges::none_of(tree.listFolder(folder).entries, isConfiguration);
}

/// Where cl.exe predefines other macros than clang-cl does.
void matchMsvc(const CompileOptions& options, ToolchainFlags& toolchain) {
  const auto isOn = [&](const std::string& name) {
    bool on = false;
    for (const Words& flag : options.flags.dialect)
      if (flag.front().substr(1).starts_with(name))
        on = !flag.front().ends_with('-');
    return on;
  };
  Words& flags = toolchain.before;
  hideClang(0, /*usesClangsHeaders=*/false, toolchain);
  flags.emplace_back("-U__has_attribute");
  if (isOn("Za"))
    flags.emplace_back("-U_MSC_EXTENSIONS");
  if (options.compiler.version.empty())
    doubtImitated(options.compiler, "its version", {"_msc_ver", "_msc_full_ver"},
                  /*onlyValues=*/true, toolchain);
  else
    flags.push_back("-fms-compatibility-version=" + options.compiler.version);
  if (options.flags.language == "c++" && !isOn("Zc:__cplusplus"))
    flags.insert(flags.end(), {"-U__cplusplus", "-D__cplusplus=199711L"});
  const bool conforms = isOn("Zc:preprocessor") || isOn("experimental:preprocessor") ||
                        (options.flags.language == "c" && isOn("std:c") && !isOn("std:c++"));
  flags.insert(flags.end(), {"-U_MSVC_TRADITIONAL",
                             conforms ? "-D_MSVC_TRADITIONAL=0" : "-D_MSVC_TRADITIONAL=1"});
  for (const auto& [flag, macro] : {std::pair{"fsanitize=address", "__SANITIZE_ADDRESS__"},
                                    {"RTC", "__MSVC_RUNTIME_CHECKS"},
                                    {"clr", "_MANAGED"},
                                    {"clr", "__cplusplus_cli=200406"},
                                    {"ZW", "__cplusplus_winrt=201009"}})
    if (isOn(flag))
      flags.push_back(fmt::format("-D{}", macro));
}

} // namespace

bool Toolchains::ask(const CompileOptions& options, ToolchainFlags& toolchain) {
  const Compiler& compiler = options.compiler;
  // These flags change macros, and the compiler would not get them.
  const bool isOverruled =
      options.flags.hasDialectFlag("Xclang") ||
      (compiler.family != Family::Clang && options.flags.hasDialectFlag("fgnuc-version="));
  const std::optional<std::string> allowed = allowedProgram(compiler.path, policy_.patterns, tree_);
  const std::optional<std::string> program =
      allowed || isOverruled || !policy_.asksInstalled
          ? allowed
          : installedProgram(options, policy_.buildFolders, tree_);
  if (!program && !tree_.isAbsent(compiler.path) && matchesAnyName(policy_.patterns, compiler.path))
    toolchain.remarks.push_back(
        {RemarkKind::Warning,
         fmt::format("{} lies in the checkout, so it was not run; if you trust it, give its whole "
                     "path to --query-driver",
                     shortenPath(compiler.path, tree_.trust().checkout()))});
  if (!program)
    return false;
  Words command = DriverQueries::commandFor(*program, options);
  std::optional<DriverAnswer> answer = queries_.describe(command);
  if (!answer && allowed)
    toolchain.remarks.push_back(
        {RemarkKind::Unchecked,
         fmt::format("{} -E -dM failed; leave it out of --query-driver", nameOf(compiler.path))});
  if (!answer)
    return false;
  // CMake's record may show that the build ran elsewhere, with another compiler at this path.
  const auto major =
      answer->macros.find(answer->macros.contains("__clang__") ? "__clang_major__" : "__GNUC__");
  if (!allowed && std::ranges::count(compiler.version, '.') >= 2 &&
      (major == answer->macros.end() || majorOf(major->second) != majorOf(compiler.version)))
    return false;

  toolchain.query = std::move(command);
  toolchain.before.emplace_back("-undef");
  for (const std::string& name : answer->lackedOperators)
    toolchain.before.push_back("-U" + name);
  for (const auto& [name, value] : answer->macros)
    toolchain.before.push_back(fmt::format("-D{}={}", name, value));
  toolchain.after.emplace_back("-nostdinc");
  llvm::append_range(toolchain.after, answer->folderFlags);
  return true;
}

ToolchainFlags Toolchains::chooseFlags(const CompileOptions& options) {
  const Compiler& compiler = options.compiler;
  ToolchainFlags toolchain;
  toolchain.after.push_back("-resource-dir=" + clangResourceFolder(tree_));
  if (compiler.clMode)
    toolchain.before.emplace_back("--driver-mode=cl");
  // For a target that Clang lacks, any other serves, provided that the macros come from a query.
  const bool knownTarget = compiler.target.empty() || clangKnowsTarget(compiler.target);
  if (knownTarget && !compiler.target.empty())
    toolchain.before.push_back("--target=" + compiler.target);
  if (compiler.clMode) {
    if (compiler.family != Family::Clang)
      matchMsvc(options, toolchain);
    return toolchain;
  }

  // The Clang that we are linked to would only give our own answers.
  toolchain.isOurClang = knownTarget && policy_.patterns.empty() && isOurClang(compiler, tree_);
  if (toolchain.isOurClang || ask(options, toolchain))
    return toolchain;
  if (!knownTarget && !options.flags.hasDialectFlag("-target=") &&
      !options.flags.hasDialectFlag("target")) {
    toolchain.remarks.push_back(
        {RemarkKind::Unchecked,
         fmt::format("Clang does not know the target {}; {}{}, or name a similar target with "
                     "--add-flag=--target=TARGET",
                     compiler.target, tree_.isAbsent(compiler.path) ? "install it and " : "",
                     compiler.queryAdvice())});
  }
  if (compiler.family == Family::Unknown)
    toolchain.remarks.push_back(
        {RemarkKind::Note,
         programName(compiler.name) + " is not a compiler that incmap knows, and is read as GCC"});
  if (compiler.family != Family::Clang)
    matchGcc(options, toolchain, tree_);
  else
    doubtVersion(options, compiler.version, toolchain);
  return toolchain;
}

const ToolchainFlags& Toolchains::flagsFor(const CompileOptions& options) {
  return byDialect_.get(options.dialectKey, [&] { return chooseFlags(options); });
}

std::string clangResourceFolder(const SourceTree& tree) {
  const char* chosen = std::getenv("INCMAP_RESOURCE_DIR"); // NOLINT(concurrency-mt-unsafe)
  // The archive brings its own.
  static const std::string bundled = joinPath(
      parentOf(parentOf(llvm::sys::fs::getMainExecutable(nullptr, nullptr))), "lib/incmap/clang");
  std::string folder = tree.isFolder(bundled) ? bundled : INCMAP_CLANG_RESOURCE_DIR;
  if (chosen != nullptr)
    folder = chosen;
  if (!tree.isFile(folder + "/include/stddef.h"))
    fail(folder + "/include",
         "Clang's built-in headers are not here; install them (Debian: libclang-common-{}-dev) or "
         "set INCMAP_RESOURCE_DIR to the folder above them",
         LLVM_VERSION_MAJOR);
  return folder;
}

} // namespace incmap::inline commands
