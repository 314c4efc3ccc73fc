#include "commands/flags/FlagFilter.h"

#include "commands/compiler/QueryFlags.h"
#include "commands/compiler/SpecsFile.h"
#include "commands/flags/DroppedFlags.h"
#include "commands/flags/FlagRules.h"
#include "source/ClangCompat.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <clang/Driver/Types.h>

#include <algorithm>

namespace incmap::inline commands {
namespace {

namespace options = compat::options;
using compat::OptionSet;
using llvm::opt::Arg;

bool isAny(const Arg& argument, std::initializer_list<options::ID> ids) {
  return std::ranges::any_of(ids, [&](options::ID id) { return argument.getOption().matches(id); });
}

bool isLanguage(const char* name) {
  namespace types = clang::driver::types;
  return types::lookupTypeForTypeSpecifier(name) != types::TY_INVALID;
}

/// The macro that a flag defines in the real compiler, although Clang does not act on it here.
std::string_view impliedMacro(std::string_view flag, bool isGcc) {
  if (isGcc && isOneOf(flag, {"-fmodules", "-fmodules-ts"}))
    return "__cpp_modules=201810L";
  if (isGcc && flag == "-fcoroutines")
    return "__cpp_impl_coroutine=201902L";
  return flag == "-fsycl" ? "SYCL_LANGUAGE_VERSION=202001" : "";
}

class FlagFilter {
public:
  explicit FlagFilter(const FlagContext& context)
      : context_(context), compiler_(context.compiler),
        isGcc_(compiler_.family == Family::Gcc && compiler_.host != Host::Apple) {}

  Flags run(const Words& arguments) && {
    read(arguments, compiler_.clMode ? OptionSet::Cl : OptionSet::Driver);
    read(std::exchange(forDriver_, {}), OptionSet::Driver); // /clang:-Wp,X adds more.
    read(std::exchange(forDriver_, {}), OptionSet::Driver);
    read(std::exchange(forFrontend_, {}), OptionSet::Frontend);
    if (!precompiled_.empty() && !forcesHeader_)
      forceSourceOfPrecompiled();
    if (!gccSysroot_.empty())
      flags_.dialect.push_back({"--sysroot=" + gccSysroot_});
    for (const std::string& prefix : llvm::reverse(prefixes_))
      if (isGcc_) // It searches these before the command's own system folders.
        flags_.preprocessor.insert(flags_.preprocessor.begin(),
                                   {"-isystem", joinPath(prefix, "include")});
    for (const std::string& specs : specs_)
      readSpecs(specs);
    if (hasSysrootInCheckout_)
      withholdChip();
    if (!sawSource_ || flags_.language.empty())
      flags_.language = sawSource_ ? defaultLanguage_ : languageInForce();
    return std::move(flags_);
  }

private:
  void read(const Words& arguments, OptionSet set) {
    if (arguments.empty())
      return;
    std::vector<const char*> pointers;
    pointers.reserve(arguments.size());
    for (const std::string& argument : arguments)
      pointers.push_back(argument.c_str());
    const llvm::opt::InputArgList parsed = compat::parseArguments(pointers, set);
    parsed_ = &parsed;
    set_ = set;
    for (const Arg* argument : parsed)
      if (isAny(*argument, {options::OPT__sysroot_EQ, options::OPT_isysroot}))
        sysroot_ = argument->getValue();
    for (const Arg* argument : parsed)
      if (!readLanguage(*argument) && !readForwarded(*argument) && !readForced(*argument) &&
          !readGccFlag(*argument))
        select(*argument);
    parsed_ = nullptr;
  }

  /// As the user wrote it, since cl mode does not accept what its aliases stand for.
  Words written(const Arg& argument) const {
    llvm::opt::ArgStringList words;
    (argument.getAlias() != nullptr ? *argument.getAlias() : argument).render(*parsed_, words);
    return {words.begin(), words.end()};
  }

  /// Wraps the words so that they reach the part of Clang that they were meant for.
  Words forwarded(Words words) const {
    if (set_ != OptionSet::Frontend && !compiler_.clMode)
      return words;
    Words wrapped;
    for (const std::string& word : words) {
      if (set_ == OptionSet::Frontend)
        wrapped.emplace_back("-Xclang");
      wrapped.push_back(set_ == OptionSet::Driver && compiler_.clMode ? "/clang:" + word : word);
    }
    return wrapped;
  }

  std::string languageInForce() const { return stated_.empty() ? defaultLanguage_ : stated_; }

  // These four return whether they have dealt with the argument.

  bool readLanguage(const Arg& argument) {
    if (isAny(argument, {options::OPT_x})) {
      if (isLanguage(argument.getValue()))
        stated_ = argument.getValue();
      else // Such as Intel's -xHost.
        dropUnknown(fmt::format("-x{}", argument.getValue()));
    } else if (isAny(argument, {options::OPT__SLASH_TC, options::OPT__SLASH_Tc})) {
      defaultLanguage_ = "c";
    } else if (isAny(argument, {options::OPT__SLASH_TP, options::OPT__SLASH_Tp})) {
      defaultLanguage_ = "c++";
    } else if (isAny(argument, {options::OPT_ObjC, options::OPT_ObjCXX})) {
      defaultLanguage_ = isAny(argument, {options::OPT_ObjC}) ? "objective-c" : "objective-c++";
    } else if (isAny(argument, {options::OPT_INPUT, options::OPT__DASH_DASH})) {
      for (const char* input : argument.getValues())
        readInput(input);
    } else {
      return false;
    }
    return true;
  }

  bool readForwarded(const Arg& argument) {
    if (isAny(argument, {options::OPT_Xclang}))
      llvm::append_range(forFrontend_, argument.getValues());
    else if (isAny(argument,
                   {options::OPT_Wp_COMMA, options::OPT_Xpreprocessor, options::OPT__SLASH_clang}))
      llvm::append_range(forDriver_, argument.getValues());
    else
      return false;
    return true;
  }

  bool readForced(const Arg& argument) {
    if (isAny(argument, {options::OPT_include}))
      force(localPath(argument.getValue()));
    else if (isAny(argument, {options::OPT_include_pch}))
      precompiled_ = localPath(argument.getValue());
    else if (argument.getOption().getName().ends_with("vfsoverlay"))
      flags_.overlays.push_back(localPath(argument.getValue()));
    else
      return false;
    return true;
  }

  /// Clang takes these too, but to mean something else or nothing.
  bool readGccFlag(const Arg& argument) {
    if (isAny(argument, {options::OPT_specs, options::OPT_specs_EQ})) {
      specs_.emplace_back(argument.getValue());
    } else if (isAny(argument, {options::OPT_B})) { // Clang would look for programs there.
      prefixes_.push_back(joinPath(context_.directory, localPath(argument.getValue())));
    } else if (isGcc_ && isAny(argument, {options::OPT_isysroot})) {
      gccSysroot_ = localPath(argument.getValue());
      addToQuery(argument, written(argument));
    } else if (isGcc_ && isAny(argument, {options::OPT_iprefix})) {
      includePrefix_ = localPath(argument.getValue());
    } else if (!includePrefix_.empty() &&
               isAny(argument, {options::OPT_iwithprefix, options::OPT_iwithprefixbefore})) {
      flags_.preprocessor.insert(flags_.preprocessor.end(),
                                 {isAny(argument, {options::OPT_iwithprefix}) ? "-isystem" : "-I",
                                  includePrefix_ + localPath(argument.getValue())});
    } else {
      return false;
    }
    return true;
  }

  void select(const Arg& argument) {
    const llvm::opt::Option& option = argument.getOption();
    Words words = written(argument);
    if (const std::string_view macro = impliedMacro(words.front(), isGcc_); !macro.empty()) {
      flags_.dialect.push_back({fmt::format("-D{}", macro)});
      return;
    }
    if (option.matches(options::OPT_UNKNOWN) || option.hasFlag(options::Unsupported)) {
      dropUnknown(join(words, " "));
      return;
    }
    if (isAny(argument, {options::OPT_fmodule_name_EQ, options::OPT_fmodule_map_file,
                         options::OPT_fmodules_decluse, options::OPT_fmodules_strict_decluse}))
      flags_.layering.push_back(argument.getAsString(*parsed_));
    // -mcpu=help prints a list.
    const bool asksForHelp = argument.containsValue("help") && option.matches(options::OPT_m_Group);
    switch (asksForHelp ? FlagEffect::Writes : effectOf(option)) {
    case FlagEffect::MayPreprocess:
      keep(argument, std::move(words));
      break;
    case FlagEffect::None:
      if (isAny(argument, {options::OPT_W_Group, options::OPT_w}))
        flags_.warnings.push_back(argument.getAsString(*parsed_));
      break;
    case FlagEffect::Writes:
      flags_.remarks.push_back({RemarkKind::DroppedFlag, argument.getSpelling().str()});
      break;
    case FlagEffect::LoadsOrRuns:
      flags_.remarks.push_back({RemarkKind::DroppedFlag, join(words, " ")});
      break;
    case FlagEffect::Inimitable:
      giveUp(fmt::format("Clang cannot preprocess as {} asks", words.front()), words.front());
      break;
    }
  }

  void keep(const Arg& argument, Words words) {
    if (isAny(argument, {options::OPT_D, options::OPT_U})) {
      if (const std::string_view macro = argument.getValue(); macro.starts_with('_'))
        flags_.statedMacros.emplace_back(macro.substr(0, macro.find_first_of("=(")));
      llvm::append_range(flags_.preprocessor, forwarded(words));
    } else if (words.front().substr(1).starts_with("external:env:")) {
      addFoldersOfVariable(argument.getValue());
    } else if (isAny(argument, {options::OPT_I_Group, options::OPT_clang_i_Group, options::OPT_F,
                                options::OPT__SLASH_imsvc}) &&
               !isAny(argument, {options::OPT_isysroot}) && argument.getNumValues() == 1) {
      const std::string value = argument.getValue();
      if (words.back().ends_with(value))
        words.back().replace(words.back().size() - value.size(), value.size(), folderOf(value));
      llvm::append_range(flags_.preprocessor, forwarded(words));
    } else {
      addToQuery(argument, words);
      flags_.dialect.push_back(forwarded(std::move(words)));
    }
  }

  void addToQuery(const Arg& argument, const Words& words) {
    if (set_ != OptionSet::Driver)
      return;
    const bool isSysroot = isAny(argument, {options::OPT__sysroot_EQ, options::OPT_isysroot});
    if (isSysroot ||
        isAny(argument, {options::OPT_gcc_toolchain, options::OPT_gcc_install_dir_EQ})) {
      const std::string folder = joinPath(context_.directory, argument.getValue());
      hasSysrootInCheckout_ |= isSysroot && isUnder(context_.tree.resolvedPath(folder),
                                                    context_.tree.trust().checkout());
      flags_.forQuery.push_back(argument.getSpelling().str() + folder);
    } else if (isAllowedInQuery(words)) {
      llvm::append_range(flags_.forQuery, words);
    }
  }

  void dropUnknown(const std::string& flag) {
    flags_.remarks.push_back({RemarkKind::DroppedFlag, flag});
    if (set_ == OptionSet::Driver && isAllowedInQuery({flag}))
      flags_.forQuery.push_back(flag);
    if (std::optional<Doubt> doubt = doubtAboutDropped(flag, compiler_))
      flags_.doubts.push_back(std::move(*doubt));
  }

  void giveUp(const std::string& cause, const std::string& flag) {
    flags_.remarks.push_back(
        {RemarkKind::Unchecked,
         fmt::format("{}; drop it with --remove-flag='*{}', and give what it stands for with "
                     "--add-flag",
                     cause, flag)});
  }

  void readInput(std::string_view input) {
    if (input == sourceMarker) { // -x applies only to the files after it.
      sawSource_ = true;
      flags_.language = stated_;
    } else if (input.starts_with('$') || input.starts_with('`')) {
      giveUp(fmt::format("only a shell can expand {}", input), std::string(input));
    } else if (set_ == OptionSet::Cl && input.starts_with('/') && !contains(input.substr(1), "/")) {
      dropUnknown(std::string(input)); // Clang takes an unknown /flag for a file.
    }
  }

  std::string localPath(std::string_view path) const {
    return compiler_.host == Host::Windows ? replaceAll(path, "\\", "/") : std::string(path);
  }

  std::string folderOf(const std::string& value) {
    for (const std::string_view variable : {"=", "$SYSROOT"})
      if (value.starts_with(variable) && !sysroot_.empty())
        return localPath(sysroot_ + value.substr(variable.size()));
    if ((value.starts_with('$') || value.starts_with('`')) &&
        context_.tree.isAbsent(joinPath(context_.directory, value)))
      giveUp(fmt::format("only a shell can expand {}", value), value);
    return localPath(value);
  }

  void addFoldersOfVariable(const std::string& name) {
    const auto set = context_.environment.find(name);
    const char* folders = set != context_.environment.end()
                              ? set->second.c_str()
                              : std::getenv(name.c_str()); // NOLINT(concurrency-mt-unsafe)
    if (folders == nullptr) {
      flags_.remarks.push_back(
          {RemarkKind::Unchecked,
           fmt::format("/external:env names the variable {}, which is not set; set it to those "
                       "include folders, or to nothing, when running incmap",
                       name)});
      return;
    }
    // The variable may hold a secret. What is no folder finds no header, so it goes no further.
    for (const std::string_view folder : split(folders, ';'))
      if (!folder.empty() &&
          (set != context_.environment.end() ||
           context_.tree.isFolder(joinPath(context_.directory, localPath(folder)))))
        flags_.preprocessor.insert(flags_.preprocessor.end(), {"/external:I", localPath(folder)});
  }

  void readSpecs(const std::string& name) {
    std::string path = joinPath(context_.directory, name);
    for (const std::string& prefix : prefixes_)
      if (context_.tree.isFile(joinPath(prefix, name)))
        path = joinPath(prefix, name);
    if (!contains(name, "/") && context_.tree.isAbsent(path))
      path = name;
    SpecsEffect effect = effectOfSpecs(path, !hasSysrootInCheckout_, compiler_, context_.tree);
    // GCC puts them before the command's own.
    flags_.preprocessor.insert(flags_.preprocessor.begin(), effect.macros.begin(),
                               effect.macros.end());
    if (!effect.forQuery.empty())
      flags_.forQuery.push_back(std::move(effect.forQuery));
    if (effect.macros.empty())
      flags_.remarks.push_back({RemarkKind::DroppedFlag, "-specs=" + std::string(nameOf(name))});
    if (effect.doubt)
      flags_.doubts.push_back(std::move(*effect.doubt));
  }

  /// GCC reads a specs file for the chip, and would seek that in the sysroot too.
  void withholdChip() {
    if (std::erase_if(flags_.forQuery,
                      [](const std::string& flag) { return flag.starts_with("-mmcu="); }) > 0)
      flags_.doubts.push_back({"-mmcu is not given to a compiler whose sysroot is in the checkout",
                               "",
                               {"avr", "msp"},
                               /*endsWithQuery=*/false});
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
      if (header != precompiled_ && context_.tree.isFile(joinPath(context_.directory, header))) {
        force(header);
        return;
      }
    flags_.remarks.push_back(
        {RemarkKind::Unchecked, "the text of the precompiled header " +
                                    std::string(nameOf(precompiled_)) +
                                    " was not found; name it with --add-flag=-includeHEADER"});
  }

  const FlagContext& context_;
  const Compiler& compiler_;
  bool isGcc_;
  Flags flags_;

  const llvm::opt::InputArgList* parsed_ = nullptr; // The list being read, and its kind.
  OptionSet set_ = OptionSet::Driver;
  Words forDriver_;   // From -Wp, -Xpreprocessor and /clang:.
  Words forFrontend_; // From -Xclang.

  std::string stated_;          // The last -x so far.
  std::string defaultLanguage_; // From flags that apply wherever they stand.
  bool sawSource_ = false;
  std::string precompiled_;
  bool forcesHeader_ = false;
  std::string sysroot_;
  bool hasSysrootInCheckout_ = false;
  std::string gccSysroot_;
  std::string includePrefix_;
  Words prefixes_;
  Words specs_;
};

} // namespace

bool Flags::hasDialectFlag(std::string_view prefix) const {
  return std::ranges::any_of(dialect, [&](const Words& flag) {
    return flag.front().size() > 1 && std::string_view(flag.front()).substr(1).starts_with(prefix);
  });
}

Flags selectFlags(const Words& arguments, const FlagContext& context) {
  return FlagFilter(context).run(arguments);
}

} // namespace incmap::inline commands
