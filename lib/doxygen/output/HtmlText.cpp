#include "doxygen/output/HtmlText.h"

#include "support/Text.h"

#include <pugixml.hpp>

namespace incmap::inline doxygen {

// Pages are HTML, often with a hand-written header, so only the entities go to the XML parser.
std::string textOfHtml(std::string_view html) {
  std::string bare;
  while (!html.empty()) {
    const size_t tag = std::min(html.find('<'), html.size());
    bare += html.substr(0, tag);
    html.remove_prefix(std::min(html.find('>', tag), html.size() - 1) + 1);
  }
  if (!contains(bare, "&"))
    return bare;
  pugi::xml_document document;
  document.load_string(bare.c_str(), pugi::parse_fragment | pugi::parse_escapes);
  return document.first_child().value();
}

} // namespace incmap::inline doxygen
