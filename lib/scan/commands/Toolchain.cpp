#include "scan/commands/Toolchain.h"

#include "scan/commands/DriverQuery.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Glob.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Process.h"
#include "support/SourceTree.h"
#include "support/Text.h"

#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

namespace incmap {
namespace {

enum class Family : uint8_t { Unknown, Gcc, Clang };

struct Identity {
  Family family = Family::Unknown;
  std::string target;  // Empty for the host.
  std::string version; // As much of it as is known.
};

/// Reads names such as aarch64-linux-gnu-g++-12.
Identity identityFromName(std::string_view program) {
  const std::string name = programName(program);
  Identity identity;
  const std::vector<std::string_view> parts = split(name, '-');
  for (size_t i = parts.size(); i-- > 0;) {
    if (isOneOf(parts[i], {"gcc", "g++", "nvcc"}))
      identity.family = Family::Gcc;
    else if (contains(parts[i], "clang") || isOneOf(parts[i], {"icx", "icpx", "hipcc"}))
      identity.family = Family::Clang;
    else if (!isOneOf(parts[i], {"cc", "c++"}))
      continue;
    identity.target = join(std::vector(parts.begin(), parts.begin() + static_cast<long>(i)), "-");
    if (i + 1 < parts.size() && parseNumber(split(parts[i + 1], '.').front()))
      identity.version = parts[i + 1];
    // musl-gcc and afl-gcc are wrappers, not cross compilers.
    if (i == 1 && llvm::Triple(identity.target).getArch() == llvm::Triple::UnknownArch)
      identity.target.clear();
    break;
  }
  return identity;
}

/// CMake notes the compiler's maker and exact version, which outlives the compiler itself.
void applyCMakeRecord(const CompileOptions& options, Identity& identity, const SourceTree& tree) {
  const std::string records = joinPath(options.buildFolder, "CMakeFiles");
  for (const FolderEntry& folder : tree.listFolder(records).entries) {
    for (const std::string_view language : {"CXX", "C"}) {
      const std::string path =
          fmt::format("{}/{}/CMake{}Compiler.cmake", records, folder.name, language);
      if (!tree.isFile(path))
        continue;
      const FileContent text = tree.readText(path, limits::settingsBytes);
      const auto value = [&](std::string_view suffix) {
        return between(text, fmt::format("set(CMAKE_{}_COMPILER{} \"", language, suffix), "\"");
      };
      if (value("") != options.compiler ||
          (value("_ID") != "GNU" && !contains(value("_ID"), "Clang")))
        continue;
      identity.family = value("_ID") == "GNU" ? Family::Gcc : Family::Clang;
      identity.version = value("_VERSION");
    }
  }
}

unsigned majorOf(std::string_view version) {
  return parseNumber(version.substr(0, version.find_first_of(".-"))).value_or(0);
}

/// The folder such as /usr/lib/gcc/x86_64-linux-gnu/12; empty if there is none.
std::string findGccInstall(const std::string& prefix, const Identity& identity,
                           const SourceTree& tree) {
  const llvm::Triple host(llvm::sys::getDefaultTargetTriple());
  std::string best;
  for (const char* library : {"lib/gcc", "lib/gcc-cross", "lib64/gcc"}) {
    const std::string targets = joinPath(prefix, library);
    for (const FolderEntry& target : tree.listFolder(targets).entries) {
      const llvm::Triple triple(llvm::Triple::normalize(target.name));
      if (identity.target.empty() ? triple.getArch() != host.getArch() || triple.isOSWindows()
                                  : target.name != identity.target)
        continue;
      for (const FolderEntry& version : tree.listFolder(joinPath(targets, target.name)).entries) {
        const std::string folder = fmt::format("{}/{}/{}", targets, target.name, version.name);
        if (tree.isFile(folder + "/include/stddef.h") &&
            (identity.version.empty() ? majorOf(version.name) > majorOf(nameOf(best))
                                      : majorOf(version.name) == majorOf(identity.version)))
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

void matchGcc(const CompileOptions& options, const Identity& identity, const std::string& prefix,
              ToolchainFlags& toolchain, const SourceTree& tree) {
  const std::string install = findGccInstall(prefix, identity, tree);
  std::string version = identity.version;
  if (!install.empty()) {
    // Clang puts <resource folder>/include just where GCC puts its own built-in headers.
    toolchain.after.push_back("-resource-dir=" + install);
    if (tree.isFile(install + "/crtbegin.o"))
      toolchain.before.push_back("--gcc-install-dir=" + install);
    if (const std::string newlib = joinPath(prefix, identity.target);
        !identity.target.empty() && !contains(identity.target, "linux") &&
        tree.isFolder(newlib + "/include"))
      toolchain.before.push_back("--sysroot=" + newlib);
    if (!contains(version, "."))
      version = split(nameOf(install), '-').front();
  } else if (version.empty()) {
    version = "12";
    toolchain.remarks.push_back(
        {RemarkKind::Note, std::string(nameOf(options.compiler)) +
                               " is not installed and is taken for GCC 12; set another "
                               "version with --add-flag=-fgnuc-version=N"});
  }
  const unsigned major = majorOf(version);
  toolchain.before.push_back("-fgnuc-version=" +
                             (contains(version, ".") ? version : version + ".1"));
  if (isOneOf(options.flags.language, {"c", "c++"}))
    toolchain.before.push_back(defaultGccStandard(options.flags.language, major));

  std::vector<std::string_view> absent{"__clang__",         "__clang_major__",
                                       "__clang_minor__",   "__clang_patchlevel__",
                                       "__clang_version__", "__llvm__",
                                       "__has_warning",     "__is_identifier",
                                       "__building_module", "__has_declspec_attribute"};
  // Clang's own built-in headers need these two, so they go only where GCC's headers serve.
  if (major < 14 && !install.empty())
    absent.insert(absent.end(), {"__has_feature", "__has_extension"});
  if (major < 10)
    absent.emplace_back("__has_builtin");
  for (const std::string_view macro : absent)
    toolchain.before.push_back("-U" + std::string(macro));

  // GCC tells the preprocessor of sanitizers with macros; Clang only with __has_feature.
  for (const std::string& flag : options.flags.dialect) {
    if (flag.starts_with("-fsanitize=") && contains(flag, "address"))
      toolchain.before.emplace_back("-D__SANITIZE_ADDRESS__");
    if (flag.starts_with("-fsanitize=") && contains(flag, "thread"))
      toolchain.before.emplace_back("-D__SANITIZE_THREAD__");
  }
}

ToolchainFlags chooseFlags(const CompileOptions& options, const std::vector<std::string>& mayRun,
                           const SourceTree& tree) {
  ToolchainFlags toolchain;
  toolchain.after.push_back("-resource-dir=" + clangResourceFolder(tree));
  if (options.clMode) {
    toolchain.before = {"--driver-mode=cl"};
    if (!contains(lowerCase(nameOf(options.compiler)), "clang"))
      toolchain.before.insert(toolchain.before.end(), {"-U__clang__", "-U__llvm__"});
    return toolchain;
  }

  const std::string program = contains(options.compiler, "/")
                                  ? withoutDots(joinPath(options.directory, options.compiler))
                                  : findProgram(options.compiler).value_or("");
  const std::optional<std::string> real = tree.realPath(program);
  Identity identity = identityFromName(options.compiler);
  std::string prefix = "/usr"; // Also right behind ccache's links and for wrapper scripts.
  if (const Identity linked = identityFromName(real.value_or(""));
      real && linked.family != Family::Unknown && nameOf(*real) != "nvcc") {
    identity.family = linked.family;
    identity.target = identity.target.empty() ? linked.target : identity.target;
    identity.version = linked.version;
    prefix = parentOf(parentOf(*real));
  }
  applyCMakeRecord(options, identity, tree);

  const bool knownTarget = identity.target.empty() ||
                           llvm::Triple(identity.target).getArch() != llvm::Triple::UnknownArch;
  if (knownTarget && !identity.target.empty())
    toolchain.before.push_back("--target=" + identity.target);

  if (real && (matchesAnyName(mayRun, program) || matchesAnyName(mayRun, *real))) {
    if (applyDriverQuery(program, options, toolchain, tree))
      return toolchain;
    toolchain.remarks.push_back(
        {RemarkKind::Unchecked,
         fmt::format("{} -E -dM failed; leave it out of --query-driver", nameOf(program))});
  } else if (!knownTarget) {
    toolchain.remarks.push_back(
        {RemarkKind::Unchecked,
         fmt::format("Clang does not know the target {}; let incmap ask the compiler with "
                     "--query-driver '*/{}'",
                     identity.target, nameOf(options.compiler))});
  }
  if (identity.family != Family::Clang)
    matchGcc(options, identity, prefix, toolchain, tree);
  return toolchain;
}

} // namespace

const ToolchainFlags& Toolchains::flagsFor(const CompileOptions& options) {
  const std::scoped_lock lock(lock_);
  auto known = byDialect_.find(options.dialectKey);
  if (known == byDialect_.end())
    known = byDialect_.emplace(options.dialectKey, chooseFlags(options, mayRun_, tree_)).first;
  return known->second;
}

std::string clangResourceFolder(const SourceTree& tree) {
  const char* chosen = std::getenv("INCMAP_RESOURCE_DIR"); // NOLINT(concurrency-mt-unsafe)
  std::string folder = chosen != nullptr ? chosen : INCMAP_CLANG_RESOURCE_DIR;
  if (!tree.isFile(folder + "/include/stddef.h"))
    fail(folder + "/include",
         "Clang's built-in headers are not here; install them (Debian: libclang-common-{}-dev) or "
         "set INCMAP_RESOURCE_DIR to the folder above them",
         LLVM_VERSION_MAJOR);
  return folder;
}

} // namespace incmap
