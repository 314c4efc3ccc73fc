#include "scan/commands/FlagFilter.h"

#include "source/ClangCompat.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/SourceTree.h"
#include "support/Text.h"

#include <algorithm>
#include <array>

namespace incmap {
namespace {

namespace options = compat::options;
using llvm::opt::Arg;

/// Members of the -f and -m groups that must not reach the driver.
constexpr auto unsafePrefixes = std::to_array<std::string_view>({
    "-fplugin",
    "-fpass-plugin",
    "-mllvm",
    "-mmlir", // Load code.
    "-fopenmp-targets",
    "-foffload",
    "--offload", // Run programs that look for GPUs.
    "-fcuda",
    "--cuda",
    "-fgpu",
    "--gpu",
    "-fhip",
    "--hip",
    "-fsycl",
    "--rocm",
    "--amdgpu",
    "--nvptx",
    "-ftime-",
    "-fproc-stat",
    "-fcrash",
    "-gen-", // Write files.
    "-fsave-optimization",
    "-foptimization-record",
    "-fstack-usage",
    "-fdiagnostics",
    "-fprofile",
    "-fauto-profile",
    "-fcoverage", // Read files that may not exist yet.
    "-fsanitize-ignorelist",
    "-fsanitize-system-ignorelist",
    "-fsanitize-coverage",
    "-fxray",
    "-flto",
    "-fthin",
    "-fuse-ld",
    "-fembed",
    "-fsyntax-only",
    "-fpch",
    "-fpreprocess",
    "-fdirectives-only",
    "-frewrite",
    "-fintegrated",
    "-fno-integrated",
    "-fdriver-only",
    "-ferror-limit",
    "-fmax-include-depth",
    "-finput-charset",
    "-fexec-charset",
    "-frandom-seed",
    "-fdebug-",
    "-ffile-",
    "-fmacro-prefix-map", // Differ from unit to unit.
});

constexpr auto modulePrefixes = std::to_array<std::string_view>({
    "-fmodule",
    "-fcxx-modules",
    "-fimplicit-module",
    "-fprebuilt-",
    "-fbuiltin-module-map",
    "-fdeps-",
    "-fdep-",
});

template <size_t Size>
bool startsWithAny(std::string_view text, const std::array<std::string_view, Size>& prefixes) {
  return std::ranges::any_of(prefixes, [&](auto prefix) { return text.starts_with(prefix); });
}

/// Replaces -Xclang X, -Xpreprocessor X and -Wp,X,Y by the few such flags that name headers or
/// macros. The others could do anything.
std::vector<std::string> unwrapForwarded(const std::vector<std::string>& arguments) {
  std::vector<std::string> plain;
  std::vector<std::string> forwarded;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::string_view argument = arguments[i];
    if (isOneOf(argument, {"-Xclang", "-Xpreprocessor"}) && i + 1 < arguments.size()) {
      forwarded.push_back(arguments[++i]);
    } else if (argument.starts_with("-Wp,")) {
      for (const std::string_view piece : split(argument.substr(4), ','))
        forwarded.emplace_back(piece);
    } else {
      plain.emplace_back(argument);
    }
  }
  std::vector<std::string> kept;
  for (size_t i = 0; i < forwarded.size(); ++i) {
    const std::string& flag = forwarded[i];
    if (isOneOf(flag, {"-D", "-U", "-I", "-isystem", "-iquote", "-idirafter", "-include",
                       "-imacros", "-include-pch"}) &&
        i + 1 < forwarded.size())
      kept.insert(kept.end(), {flag, forwarded[++i]});
    else if (flag.size() > 2 && isOneOf(flag.substr(0, 2), {"-D", "-U", "-I"}))
      kept.push_back(flag);
  }
  plain.insert(std::ranges::find(plain, "--"), kept.begin(), kept.end());
  return plain;
}

/// CMake gives clang-cl its forced header as `-Xclang -include`, which cl mode calls /FI.
void respellForCl(std::vector<std::string>& arguments) {
  for (size_t i = 0; i + 1 < arguments.size(); ++i)
    if (arguments[i] == "-include")
      arguments[i] = "/FI";
    else if (arguments[i] == "-isystem")
      arguments[i] = "/imsvc";
}

class FlagFilter {
public:
  FlagFilter(const llvm::opt::InputArgList& parsed, const std::string& directory,
             const SourceTree& tree)
      : parsed_(parsed), directory_(directory), tree_(tree) {}

  Flags run() && {
    for (const Arg* argument : parsed_)
      select(*argument);
    if (!precompiled_.empty() && !forcesHeader_)
      forceSourceOfPrecompiled();
    return std::move(flags_);
  }

private:
  /// As the user wrote it, since cl mode does not accept what its aliases stand for.
  std::vector<std::string> render(const Arg& argument) const {
    llvm::opt::ArgStringList words;
    (argument.getAlias() != nullptr ? *argument.getAlias() : argument).render(parsed_, words);
    return {words.begin(), words.end()};
  }

  void select(const Arg& argument) {
    const llvm::opt::Option& option = argument.getOption();
    const std::string name(option.matches(options::OPT_UNKNOWN) ? argument.getAsString(parsed_)
                                                                : argument.getSpelling().str());
    if (startsWithAny(name, modulePrefixes)) {
      flags_.remarks.push_back(
          {RemarkKind::Note, "the build uses modules; imports are not tracked, only includes"});
    } else if (option.matches(options::OPT_UNKNOWN) || option.hasFlag(options::Unsupported)) {
      flags_.remarks.push_back({RemarkKind::DroppedFlag, argument.getAsString(parsed_)});
    } else if (option.matches(options::OPT_x)) {
      flags_.language = argument.getValue();
    } else if (option.matches(options::OPT__SLASH_TC) || option.matches(options::OPT__SLASH_Tc)) {
      flags_.language = "c";
    } else if (option.matches(options::OPT__SLASH_TP) || option.matches(options::OPT__SLASH_Tp)) {
      flags_.language = "c++";
    } else if (option.matches(options::OPT_include)) {
      force(argument.getValue());
    } else if (option.matches(options::OPT_include_pch)) {
      precompiled_ = argument.getValue();
    } else if (namesHeadersOrMacros(option)) {
      llvm::append_range(flags_.preprocessor, render(argument));
    } else if (shapesDialect(option) && !startsWithAny(name, unsafePrefixes) &&
               !argument.containsValue("help")) {
      llvm::append_range(flags_.dialect, render(argument));
    }
  }

  static bool namesHeadersOrMacros(const llvm::opt::Option& option) {
    return std::ranges::any_of(
        std::array{options::OPT_D, options::OPT_U, options::OPT_I, options::OPT_F,
                   options::OPT_isystem, options::OPT_iquote, options::OPT_idirafter,
                   options::OPT_imacros, options::OPT_iprefix, options::OPT_iwithprefix,
                   options::OPT_iwithprefixbefore, options::OPT_iwithsysroot,
                   options::OPT_iframework, options::OPT_cxx_isystem, options::OPT__SLASH_imsvc},
        [&](auto id) { return option.matches(id); });
  }

  static bool shapesDialect(const llvm::opt::Option& option) {
    if (option.matches(options::OPT_cl_Group))
      return option.matches(options::OPT__SLASH_M_Group) ||
             isOneOf(option.getName(), {"std:", "EH", "GR", "GR-", "O", "arch:", "J", "X", "Zl",
                                        "winsysroot", "vctoolsdir", "winsdkdir"});
    return std::ranges::any_of(
        std::array{
            options::OPT_f_Group,     options::OPT_f_clang_Group, options::OPT_m_Group,
            options::OPT_O_Group,     options::OPT_std_EQ,        options::OPT_ansi,
            options::OPT_target,      options::OPT_arch,          options::OPT__sysroot_EQ,
            options::OPT_isysroot,    options::OPT_gcc_toolchain, options::OPT_gcc_install_dir_EQ,
            options::OPT_stdlib_EQ,   options::OPT_nostdinc,      options::OPT_nostdincxx,
            options::OPT_nostdlibinc, options::OPT_nobuiltininc,  options::OPT_pthread,
            options::OPT_undef,       options::OPT_static},
        [&](auto id) { return option.matches(id); });
  }

  /// Past the driver, which would swap in a .gch or .pch that lies beside the header.
  void force(const std::string& header) {
    flags_.preprocessor.insert(flags_.preprocessor.end(),
                               {"-Xclang", "-include", "-Xclang", header});
    forcesHeader_ = true;
  }

  void forceSourceOfPrecompiled() {
    const std::string stem = precompiled_.substr(0, precompiled_.rfind('.'));
    for (const std::string& header : {stem, stem + ".h", stem + ".hpp"})
      if (header != precompiled_ && tree_.isFile(joinPath(directory_, header))) {
        force(header);
        return;
      }
    flags_.remarks.push_back(
        {RemarkKind::Unchecked, "the text of the precompiled header " +
                                    std::string(nameOf(precompiled_)) +
                                    " was not found; name it with --add-flag=-includeHEADER"});
  }

  const llvm::opt::InputArgList& parsed_;
  const std::string& directory_;
  const SourceTree& tree_;
  Flags flags_;
  std::string precompiled_;
  bool forcesHeader_ = false;
};

} // namespace

Flags selectFlags(const std::vector<std::string>& arguments, bool clMode,
                  const std::string& directory, const SourceTree& tree) {
  std::vector<std::string> unwrapped = unwrapForwarded(arguments);
  if (clMode)
    respellForCl(unwrapped);
  std::vector<const char*> pointers;
  pointers.reserve(unwrapped.size());
  for (const std::string& argument : unwrapped)
    pointers.push_back(argument.c_str());
  const llvm::opt::InputArgList parsed = compat::parseDriverArguments(pointers, clMode);
  return FlagFilter(parsed, directory, tree).run();
}

std::vector<std::string> translateNvccArguments(const std::vector<std::string>& arguments) {
  std::vector<std::string> kept{"-xc++", "-D__NVCC__"};
  bool isCuda = false;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::string& argument = arguments[i];
    const size_t equals = argument.find('=');
    const std::string name = argument.substr(0, equals);
    if (isOneOf(name, {"-I", "-D", "-U", "-isystem", "-include", "-std", "--std", "-x"})) {
      std::string value = argument.substr(equals + 1);
      if (equals == std::string::npos)
        value = i + 1 < arguments.size() ? arguments[++i] : "";
      if (name == "-x")
        isCuda = value == "cu";
      else if (name.ends_with("-std"))
        kept.push_back("-std=" + value);
      else
        kept.insert(kept.end(), {name, value});
    } else if (isOneOf(argument.substr(0, 2), {"-I", "-D", "-U"})) {
      kept.push_back(argument);
    } else {
      isCuda |= argument.ends_with(".cu");
    }
  }
  if (isCuda)
    kept.emplace_back("-D__CUDACC__");
  return kept;
}

} // namespace incmap
