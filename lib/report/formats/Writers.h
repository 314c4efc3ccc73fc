// Writers.h - One function for each format of a Report.
#pragma once

#include "check/Report.h"
#include "support/files/SourceTree.h"

namespace incmap::inline report {

struct WriteOptions {
  const SourceTree* tree = nullptr; // For the source lines that reports show.
  bool colour = false;
  bool unfolded = false; // Every item of long lists.
  std::string version;
};

std::string writeText(const Report& report, const WriteOptions& options);
std::string writeJson(const Report& report, const WriteOptions& options);
std::string writeSarif(const Report& report, const WriteOptions& options);
std::string writeGithub(const Report& report, const WriteOptions& options);
std::string writeGitlab(const Report& report, const WriteOptions& options);
std::string writeJunit(const Report& report, const WriteOptions& options);
std::string writeMarkdown(const Report& report, const WriteOptions& options);
std::string writeHtml(const Report& report, const WriteOptions& options);

struct ReportFormat {
  std::string_view name;
  std::string (*write)(const Report&, const WriteOptions&);
};

constexpr std::array<ReportFormat, 8> reportFormats{{{"text", writeText},
                                                     {"json", writeJson},
                                                     {"sarif", writeSarif},
                                                     {"github", writeGithub},
                                                     {"gitlab", writeGitlab},
                                                     {"junit", writeJunit},
                                                     {"markdown", writeMarkdown},
                                                     {"html", writeHtml}}};

/// The annotation for a run that ended with unusable input.
std::string githubFailure(const Diagnostic& error);
/// For a relative URL.
std::string percentEncoded(std::string_view path);

} // namespace incmap::inline report
