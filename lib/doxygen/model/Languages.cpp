#include "doxygen/model/Languages.h"

#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline doxygen {
namespace {

/// The name that EXTENSION_MAPPING would use; empty for an extension that Doxygen does not know.
std::string_view defaultLanguage(std::string_view extension, const Release& release) {
  if (isOneOf(extension, {"c", "cc", "cxx", "cpp", "c++", "ii", "ixx", "ipp", "i++", "inl",
                          "h", "hh", "hxx", "hpp", "h++", "m",  "mm",  "dox", "txt", "doc"}) ||
      (release.knowsModules && isOneOf(extension, {"cxxm", "cppm", "ccm", "c++m"})))
    return "c++";
  if (isOneOf(extension, {"idl", "ddl", "odl"}))
    return "idl";
  if (isOneOf(extension, {"f", "for", "f90", "f95", "f03", "f08", "f18"}))
    return "fortran";
  if (isOneOf(extension, {"php", "php4", "php5", "phtml", "inc"}))
    return "php";
  if (isOneOf(extension, {"vhd", "vhdl", "ucf", "qsf"}))
    return "vhdl";
  for (const auto& [known, language] : {std::pair{"md", "md"},
                                        {"markdown", "md"},
                                        {"java", "java"},
                                        {"d", "d"},
                                        {"cs", "csharp"},
                                        {"py", "python"},
                                        {"pyw", "python"},
                                        {"ice", "slice"},
                                        {"l", release.knowsLex ? "lex" : ""}})
    if (extension == known)
      return language;
  return "";
}

/// Unknown for a name that Doxygen does not know.
Language languageNamed(std::string_view name, std::string_view extension) {
  if (isOneOf(name, {"c", "c++", "objective-c", "idl", "slice", "csharp", "javascript", "lex"}))
    return Language::C;
  if (isOneOf(name, {"fortran", "fortranfree", "fortranfixed"}))
    return lowerCase(extension) != extension ? Language::Preprocessed : Language::Other;
  if (isOneOf(name, {"java", "d"}))
    return Language::Importing;
  if (name == "md")
    return Language::Markdown;
  return isOneOf(name, {"php", "python", "vhdl", "xml", "sql"}) ? Language::Other
                                                                : Language::Unknown;
}

} // namespace

Language languageOf(std::string_view path, const Settings& settings) {
  const std::string_view written = extensionOf(path);
  const std::string extension = lowerCase(written);
  if (const auto mapped = settings.languageByExtension.find(extension);
      mapped != settings.languageByExtension.end())
    if (const Language language = languageNamed(mapped->second, written);
        language != Language::Unknown)
      return language;
  return languageNamed(defaultLanguage(extension, settings.release()), written);
}

bool isProse(std::string_view path) {
  return isOneOf(extensionOf(path), {"dox", "txt", "doc", "md", "markdown"});
}

bool matchesDefaultPatterns(std::string_view name, const Settings& settings) {
  const std::string extension =
      settings.naming.caseSensitive ? std::string(extensionOf(name)) : lowerCase(extensionOf(name));
  return !defaultLanguage(extension, settings.release()).empty() &&
         !isOneOf(extension, {"txt", "doc"});
}

} // namespace incmap::inline doxygen
