/// \file

#include <reference/ReferenceBackend.hpp>
#include <simd/SimdBackend.hpp>

int main() { return SimdBackend().mean({1, 3}) == ReferenceBackend().mean({1, 3}) ? 0 : 1; }
