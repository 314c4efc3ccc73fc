/// \file
#pragma once

#include <tinynn/Backend.hpp>

struct ReferenceBackend : Backend {
  float mean(const Tensor& input) const override;
};
