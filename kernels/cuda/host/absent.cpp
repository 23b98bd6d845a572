// The CUDA runtime of a build without a CUDA compiler.
#include "kernels/cuda/host/cuda_runtime.h"

// NOLINTBEGIN: the names and the types are CUDA's.
const char* cudaGetErrorString(cudaError_t) { return "this copy was built without a CUDA compiler"; }
cudaError_t cudaGetDeviceCount(int*) { return cudaErrorNotSupported; }
cudaError_t cudaGetDeviceProperties(cudaDeviceProp*, int) { return cudaErrorNotSupported; }
cudaError_t cudaSetDevice(int) { return cudaErrorNotSupported; }
cudaError_t cudaMalloc(void**, std::size_t) { return cudaErrorNotSupported; }
cudaError_t cudaFree(void*) { return cudaErrorNotSupported; }
cudaError_t cudaMemset(void*, int, std::size_t) { return cudaErrorNotSupported; }
cudaError_t cudaMemcpy(void*, const void*, std::size_t, cudaMemcpyKind) { return cudaErrorNotSupported; }
cudaError_t cudaMemcpy2D(void*, std::size_t, const void*, std::size_t, std::size_t, std::size_t, cudaMemcpyKind) {
    return cudaErrorNotSupported;
}
cudaError_t cudaDeviceSynchronize() { return cudaErrorNotSupported; }
cudaError_t cudaEventCreate(cudaEvent_t*) { return cudaErrorNotSupported; }
cudaError_t cudaEventDestroy(cudaEvent_t) { return cudaErrorNotSupported; }
cudaError_t cudaEventRecord(cudaEvent_t) { return cudaErrorNotSupported; }
cudaError_t cudaEventSynchronize(cudaEvent_t) { return cudaErrorNotSupported; }
cudaError_t cudaEventElapsedTime(float*, cudaEvent_t, cudaEvent_t) { return cudaErrorNotSupported; }
cudaError_t run_grid(const cudaLaunchConfig_t&, const std::function<void()>&) { return cudaErrorNotSupported; }
void __syncthreads() {}
unsigned __shfl_xor_sync(unsigned, unsigned, int) { return 0; }
// NOLINTEND
