#include "cut/FileNotes.h"

#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringRef.h>

namespace incmap::inline cut {

IwyuPragmas readIwyuPragmas(std::string_view text) {
  constexpr llvm::StringLiteral marker = "IWYU pragma:";
  IwyuPragmas pragmas;
  if (!contains(text, marker))
    return pragmas;
  bool keeps = false;
  bool exports = false;
  unsigned line = 0;
  for (const llvm::StringRef whole : split(text, '\n')) {
    ++line;
    const llvm::StringRef pragma = whole.split(marker).second.ltrim();
    const std::string_view word = pragma.take_while(isWordCharacter);
    keeps = word == "begin_keep" || (keeps && word != "end_keep");
    exports = word == "begin_exports" || (exports && word != "end_exports");
    if (keeps || isOneOf(word, {"keep", "associated"}))
      pragmas.kept.insert(line);
    if (exports || word == "export")
      pragmas.exported.insert(line);
    pragmas.isAlwaysKept |= word == "always_keep";
    pragmas.isPrivate |= word == "private";
    if (const llvm::StringRef name = pragma.split("include").second.ltrim();
        word == "private" && name.find_first_of("<\"") == 0)
      pragmas.publicHeader = name.take_front(name.find_first_of(">\"", 1) + 1);
  }
  return pragmas;
}

bool isFragment(std::string_view path) {
  return isOneOf(lowerCase(extensionOf(path)),
                 {"inc", "def", "inl", "ipp", "tcc", "tpp", "txx", "tbl", "x"});
}

std::string FileNotes::textOf(const SourceFile& file) {
  try {
    return files_.text(*files_.probe(file.path).file).str();
  } catch (const InputError&) {
    return ""; // The scan, or the search for uncompiled includes, has named it.
  }
}

const IwyuPragmas& FileNotes::pragmasOf(const SourceFile& file) {
  return pragmas_.get(file.path, [&] { return readIwyuPragmas(textOf(file)); });
}

const Branches& FileNotes::branchesOf(const SourceFile& file) {
  return *branches_.get(file.path, [&] {
    return std::make_unique<Branches>(files_.lexed(*files_.probe(file.path).file), file.path);
  });
}

bool FileNotes::isPrivate(const SourceFile& header, const SourceFile& user) {
  const std::string_view path = header.path;
  if (isFragment(path) || pragmasOf(header).isPrivate)
    return true;
  std::string_view place = path;
  for (unsigned depth = 0; depth < 3; ++depth, place = parentOf(place)) {
    const std::string_view name = nameOf(place);
    // The project's own inner folder is open to the files around it.
    if (isOneOf(name, {"detail", "details", "impl", "internal"}) &&
        !(header.inProject && isUnder(user.path, parentOf(place))))
      return true;
    if (!header.inProject && (name.starts_with("__") ||
                              isOneOf(name, {"bits", "asm", "asm-generic", "linux", "backward"})))
      return true;
  }
  // The standard's own C++ headers have no ending.
  return !header.inProject &&
         ((contains(path, "/c++/") && !extensionOf(path).empty()) ||
          (path.ends_with("intrin.h") && !isOneOf(nameOf(path), {"immintrin.h", "x86intrin.h"})));
}

} // namespace incmap::inline cut
