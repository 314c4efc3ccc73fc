/// \file
#pragma once

#include <tinynn/Backend.hpp>

struct SimdBackend : Backend {
  float mean(const Tensor& input) const override;
};
