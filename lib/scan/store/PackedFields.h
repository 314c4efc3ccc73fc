// PackedFields.h - The fields of each record that a cache keeps. Packing a record does not compile
// if its list lacks a field.
#pragma once

#include "commands/CompileCommands.h"
#include "graph/IncludeGraph.h"
#include "scan/uncompiled/Digests.h"
#include "support/Packing.h"

namespace incmap {

template <>
inline constexpr std::tuple fieldsOf<File>{&File::path, &File::hash, &File::original};
template <>
inline constexpr std::tuple fieldsOf<Include>{
    &Include::file,     &Include::line,      &Include::spelling,      &Include::angled,
    &Include::target,   &Include::condition, &Include::compiled,      &Include::disabled,
    &Include::imported, &Include::guessed,   &Include::spelledByMacro};
template <>
inline constexpr std::tuple fieldsOf<View>{&View::file, &View::includes};
template <>
inline constexpr std::tuple fieldsOf<SearchPath>{&SearchPath::folders, &SearchPath::firstAngled};
template <>
inline constexpr std::tuple fieldsOf<Remark>{&Remark::kind, &Remark::text, &Remark::file,
                                             &Remark::line};
template <>
inline constexpr std::tuple fieldsOf<Unit>{&Unit::source,     &Unit::build,        &Unit::entry,
                                           &Unit::searchPath, &Unit::unusualViews, &Unit::remarks,
                                           &Unit::commandHash};
template <>
inline constexpr std::tuple fieldsOf<IncludeGraph>{
    &IncludeGraph::files,       &IncludeGraph::includes, &IncludeGraph::views,
    &IncludeGraph::usualView,   &IncludeGraph::units,    &IncludeGraph::builds,
    &IncludeGraph::searchPaths, &IncludeGraph::remarks,  &IncludeGraph::hasOutsideIncludes,
    &IncludeGraph::firstInclude};

template <>
inline constexpr std::tuple fieldsOf<Interlude>{&Interlude::braces, &Interlude::hasCall,
                                                &Interlude::hasDocComment};
template <>
inline constexpr std::tuple fieldsOf<Directive>{
    &Directive::kind,   &Directive::angled,     &Directive::plain, &Directive::importsHeader,
    &Directive::line,   &Directive::nextBranch, &Directive::name,  &Directive::text,
    &Directive::before, &Directive::trailer};
template <>
inline constexpr std::tuple fieldsOf<Comment>{&Comment::offset, &Comment::size,
                                              &Comment::directivesBefore};
template <>
inline constexpr std::tuple fieldsOf<Obstacle>{&Obstacle::file, &Obstacle::line, &Obstacle::what};
template <>
inline constexpr std::tuple fieldsOf<SyntaxUse>{&SyntaxUse::syntax, &SyntaxUse::line};
template <>
inline constexpr std::tuple fieldsOf<OnceCall>{&OnceCall::callee, &OnceCall::line};
template <>
inline constexpr std::tuple fieldsOf<LexedFile>{
    &LexedFile::directives,     &LexedFile::comments, &LexedFile::syntax,   &LexedFile::obstacle,
    &LexedFile::hasLineMarkers, &LexedFile::refusal,  &LexedFile::onceCalls};

template <>
inline constexpr std::tuple fieldsOf<Digest::Line>{
    &Digest::Line::kind,          &Digest::Line::line,     &Digest::Line::angled,
    &Digest::Line::importsHeader, &Digest::Line::disabled, &Digest::Line::isComputed,
    &Digest::Line::spelling,      &Digest::Line::condition};
template <>
inline constexpr std::tuple fieldsOf<Digest::HeaderMacro>{&Digest::HeaderMacro::name,
                                                          &Digest::HeaderMacro::header};
template <>
inline constexpr std::tuple fieldsOf<Digest>{&Digest::refusal, &Digest::lines,
                                             &Digest::headerMacros};

template <>
inline constexpr std::tuple fieldsOf<Doubt>{&Doubt::cause, &Doubt::remedy, &Doubt::macros,
                                            &Doubt::endsWithQuery, &Doubt::onlyValues};
template <>
inline constexpr std::tuple fieldsOf<Compiler>{
    &Compiler::name,   &Compiler::path,    &Compiler::family, &Compiler::host,  &Compiler::clMode,
    &Compiler::target, &Compiler::version, &Compiler::prefix, &Compiler::doubts};
template <>
inline constexpr std::tuple fieldsOf<Flags>{
    &Flags::dialect,      &Flags::preprocessor, &Flags::forQuery, &Flags::overlays,
    &Flags::statedMacros, &Flags::warnings,     &Flags::layering, &Flags::language,
    &Flags::remarks,      &Flags::doubts};
template <>
inline constexpr std::tuple fieldsOf<CompileOptions>{
    &CompileOptions::directory, &CompileOptions::compiler,   &CompileOptions::flags,
    &CompileOptions::scannable, &CompileOptions::dialectKey, &CompileOptions::hash};

} // namespace incmap
