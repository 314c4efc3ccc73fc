#include "commands/flags/FrontDrivers.h"

#include "commands/CompileDatabase.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <array>

namespace incmap::inline commands {
namespace {

/// One of nvcc's options that take a value, which may be a list with commas.
struct NvccOption {
  std::string_view shortName;
  std::string_view longName;
  std::string_view forGcc =
      {}; // What goes before each value. Empty if the option is not passed on.
  std::string_view forMsvc = {};
};

constexpr auto nvccOptions = std::to_array<NvccOption>({
    {"-I", "--include-path", "-I", "-I"},
    {"-D", "--define-macro", "-D", "-D"},
    {"-U", "--undefine-macro", "-U", "-U"},
    {"-isystem", "--system-include", "-isystem", "-external:I"},
    {"-include", "--pre-include", "-include", "-FI"},
    {"-std", "--std", "-std=", "-std:"},
    {"-x", "--x"},
    {"-Xcompiler", "--compiler-options"},
    {"-ccbin", "--compiler-bindir"},
    {"-rdc", "--relocatable-device-code"},
    // These concern only device code or the output.
    {"-arch", "--gpu-architecture"},
    {"-code", "--gpu-code"},
    {"-gencode", "--generate-code"},
    {"-Xptxas", "--ptxas-options"},
    {"-Xcudafe", "--cudafe-options"},
    {"-Xfatbin", "--fatbin-options"},
    {"-Xnvlink", "--nvlink-options"},
    {"-Xlinker", "--linker-options"},
    {"-maxrregcount", "--maxrregcount"},
    {"-Werror", "--Werror"},
    {"-t", "--threads"},
    {"-o", "--output-file"},
});

class NvccTranslator {
public:
  NvccTranslator(CompilerCall& call, std::string_view file, Host host)
      : call_(call), isMsvc_(host == Host::Windows), isCuda_(extensionOf(file) == "cu") {
    call.compiler = isMsvc_ ? "cl.exe" : extensionOf(file) == "c" ? "gcc" : "g++";
  }

  /// True for a CUDA source.
  bool run() && {
    const Words arguments = std::exchange(call_.arguments, {"-D__NVCC__"});
    for (size_t i = 0; i < arguments.size(); ++i) {
      const std::string& argument = arguments[i];
      const bool isJoined = argument.size() > 2 && argument[2] != '=' &&
                            isOneOf(argument.substr(0, 2), {"-I", "-D", "-U"});
      const std::string name = argument.substr(0, isJoined ? 2 : argument.find('='));
      const auto* option = std::ranges::find_if(nvccOptions, [&](const NvccOption& each) {
        return name == each.shortName || name == each.longName;
      });
      if (option == nvccOptions.end())
        applySwitch(argument);
      else if (name != argument)
        apply(*option, argument.substr(isJoined ? 2 : name.size() + 1));
      else if (i + 1 < arguments.size())
        apply(*option, arguments[++i]);
    }
    return isCuda_;
  }

private:
  void applySwitch(const std::string& argument) {
    if (isOneOf(argument, {"-dc", "--device-c"}))
      call_.arguments.emplace_back("-D__CUDACC_RDC__");
    else if (isOneOf(argument, {"-G", "--device-debug"}))
      call_.arguments.emplace_back("-D__CUDACC_DEBUG__");
    else if (argument != "-forward-unknown-to-host-compiler")
      call_.arguments.push_back(argument);
  }

  void apply(const NvccOption& option, const std::string& value) {
    const std::string_view name = option.shortName;
    if (name == "-x")
      isCuda_ = value == "cu";
    else if (name == "-rdc" && value == "true")
      applySwitch("-dc");
    else if (name == "-ccbin") // A program, or its folder.
      call_.compiler = compilerFromName(value).family != Family::Unknown
                           ? value
                           : joinPath(value, nameOf(call_.compiler));

    for (const std::string& item : listItems(value)) {
      if (name == "-Xcompiler")
        llvm::append_range(call_.arguments, splitArguments(item, isMsvc_));
      else if (!option.forGcc.empty())
        call_.arguments.push_back(std::string(isMsvc_ ? option.forMsvc : option.forGcc) + item);
    }
  }

  /// A comma separates items unless it is escaped or quoted.
  static Words listItems(std::string_view list) {
    Words items(1);
    bool quoted = false;
    for (size_t i = 0; i < list.size(); ++i) {
      quoted ^= list[i] == '"';
      if (list.substr(i, 2) == "\\,")
        items.back() += list[++i];
      else if (list[i] == ',' && !quoted)
        items.emplace_back();
      else
        items.back() += list[i];
    }
    std::erase(items, "");
    return items;
  }

  CompilerCall& call_;
  bool isMsvc_;
  bool isCuda_;
};

/// Of the -sNAME=VALUE settings, most are for the linker.
void translateEmcc(CompilerCall& call, const std::string& directory, const SourceTree& tree) {
  const Words arguments = std::exchange(call.arguments, {});
  const std::string sysroot = joinPath(parentOf(call.compiler), "cache/sysroot");
  if (contains(call.compiler, "/") && tree.isFolder(joinPath(directory, sysroot)))
    call.arguments.push_back("--sysroot=" + sysroot);
  bool isStrict = false;
  for (size_t i = 0; i < arguments.size(); ++i) {
    std::string argument = arguments[i];
    if (argument == "-s" && i + 1 < arguments.size() && contains(arguments[i + 1], "=") &&
        !arguments[i + 1].starts_with('-'))
      argument += arguments[++i];
    const auto enables = [&](const std::string& setting) {
      return argument == setting || (argument.starts_with(setting + "=") && argument.back() != '0');
    };
    isStrict |= enables("-sSTRICT");
    call.arguments.push_back(enables("-sMEMORY64")       ? "--target=wasm64-unknown-emscripten"
                             : enables("-sUSE_PTHREADS") ? "-pthread"
                                                         : argument);
  }
  if (!isStrict)
    call.arguments.insert(call.arguments.begin(), "-DEMSCRIPTEN");
}

} // namespace

std::string translateFrontDriver(CompilerCall& call, std::string_view file, Host host,
                                 const std::string& directory, const SourceTree& tree) {
  const std::string name = programName(call.compiler);
  if (name == "nvcc")
    return NvccTranslator(call, file, host).run() ? "cuda" : "";
  if (isOneOf(stemOf(name), {"emcc", "em++"}))
    translateEmcc(call, directory, tree);
  return "";
}

} // namespace incmap::inline commands
