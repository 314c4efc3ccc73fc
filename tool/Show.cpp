#include "doxygen/GraphFile.h"
#include "report/Pictures.h"
#include "support/Error.h"
#include "tool/Commands.h"

#include <algorithm>

namespace incmap {

ExitStatus runShow(Invocation& invocation) {
  const std::string& path = invocation.options.operands.front();
  const std::vector<Picture> pictures = readGraphFile(path);
  if (std::ranges::all_of(pictures, [](const Picture& picture) { return picture.nodes.empty(); }))
    fail(path, "has no areas; {}", damageRemedy);
  invocation.emit(invocation.wantsJson() ? showAsJson(pictures)
                                         : showAsText(pictures, invocation.style()));
  return ExitStatus::Passed;
}

} // namespace incmap
