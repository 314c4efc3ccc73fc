#include "doxygen/model/comments/Sections.h"

#include "support/Limits.h"
#include "support/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace incmap::inline doxygen {
namespace {

struct LabelReader {
  llvm::StringRef rest;
  const std::vector<std::string>& enabled;

  bool take(llvm::StringRef token) {
    rest = rest.ltrim(" \t");
    return rest.consume_front(token);
  }

  // `&&` and `||` bind equally, from the left.
  bool expression(unsigned depth) {
    bool value = operand(depth);
    for (;;) {
      if (take("&&"))
        value = operand(depth) && value;
      else if (take("||"))
        value = operand(depth) || value;
      else
        return value;
    }
  }

  bool operand(unsigned depth) {
    if (depth > limits::nesting)
      return false;
    if (take("!"))
      return !operand(depth + 1);
    if (take("(")) {
      const bool value = expression(depth + 1);
      return take(")") && value;
    }
    const llvm::StringRef word =
        rest.take_while([](char c) { return isWordCharacter(c) || c == '.' || c == '-'; });
    rest = rest.drop_front(word.size());
    return llvm::is_contained(enabled, word);
  }
};

} // namespace

bool enablesSection(std::string_view label, const std::vector<std::string>& enabledSections) {
  return LabelReader{label, enabledSections}.expression(0);
}

} // namespace incmap::inline doxygen
