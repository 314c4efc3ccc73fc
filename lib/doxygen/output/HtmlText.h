// HtmlText.h - The text of a piece of HTML.
#pragma once

#include <string>
#include <string_view>

namespace incmap::inline doxygen {

/// Without tags, and with entities decoded.
std::string textOfHtml(std::string_view html);

} // namespace incmap::inline doxygen
