#include "report/html/Markup.h"

#include "report/Findings.h"
#include "report/formats/Writers.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace incmap::inline report {

std::string htmlText(std::string_view text) {
  std::string escaped;
  llvm::raw_string_ostream stream(escaped);
  llvm::printHTMLEscaped(printable(text), stream);
  return escaped;
}

std::string addressOfFile(std::string_view file, unsigned line) {
  const std::string address = "file?path=" + percentEncoded(printable(file));
  return line == 0 ? address : fmt::format("{}&amp;line={}", address, line);
}

std::string addressOfCell(std::string_view from, std::string_view to) {
  return fmt::format("cell?from={}&amp;to={}", percentEncoded(printable(from)),
                     percentEncoded(printable(to)));
}

std::string htmlLink(std::string_view address, std::string_view text) {
  return fmt::format(R"(<a href="#{}">{}</a>)", address, htmlText(text));
}

std::string htmlPlace(std::string_view file, unsigned line) {
  return file.empty() ? ""
                      : fmt::format(R"(<span class="place">{}</span>)",
                                    htmlLink(addressOfFile(file, line), locationOf(file, line)));
}

} // namespace incmap::inline report
