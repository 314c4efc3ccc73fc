/// \file
#pragma once

#include <tinynn/Backend.hpp>

struct GpuBackend : Backend {
  float mean(const Tensor& input) const override;
};
