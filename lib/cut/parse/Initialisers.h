// Initialisers.h - Tells an object that registers itself from one that only sets itself up.
//
// Libraries put objects such as `static const std::string name("x")` into their headers, and
// <iostream> has one too. Each gives every unit a little start-up code, so losing one does change
// the object file. But if nothing uses the object and building it touches nothing else, no program
// can tell, and counting it would make almost any include of a library needed.
#pragma once

namespace clang {
class VarDecl;
}

namespace incmap::inline cut {

/// Whether the initialiser names no variable that others could change or read later, and calls only
/// what we can see into, or the standard library. The destructor is taken to undo no more than
/// that.
bool initialisesOnlyItself(const clang::VarDecl& variable);

} // namespace incmap::inline cut
