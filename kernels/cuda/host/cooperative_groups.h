// The part of CUDA's header of this name that QUAD Lab uses. See cuda_runtime.h beside it.
#pragma once

#include <cuda_runtime.h>

// NOLINTBEGIN: the names are CUDA's.
namespace cooperative_groups {

struct grid_group {
    void sync() const { host_grid_sync(); }
};

inline grid_group this_grid() { return {}; }

}  // namespace cooperative_groups
// NOLINTEND
