// Markup.h - Text, links and addresses in the HTML report.
//
// Every view of the report has an address of the form #VIEW?KEY=VALUE. The page's own parts have
// their address as their id, so that links to them work without the script.
#pragma once

#include <string>
#include <string_view>

namespace incmap::inline report {

/// Safe in an element and in a quoted attribute.
std::string htmlText(std::string_view text);

/// These leave out the #, and need no escaping.
std::string addressOfFile(std::string_view file, unsigned line);
std::string addressOfCell(std::string_view from, std::string_view to);

std::string htmlLink(std::string_view address, std::string_view text);
/// "file:line", leading to the file's view. Empty without a file.
std::string htmlPlace(std::string_view file, unsigned line);

extern const std::string_view reportStyle;
extern const std::string_view reportScript;

} // namespace incmap::inline report
