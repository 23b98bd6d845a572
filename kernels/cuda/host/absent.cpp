// The CUDA runtime of a build without a CUDA compiler.
#include "kernels/cuda/host/cuda_runtime.h"

// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier): the names and the types are CUDA's.
const char* cudaGetErrorString(cudaError_t) { return "this copy was built without a CUDA compiler"; }
cudaError_t cudaGetDeviceCount(int*) { return cudaErrorNotSupported; }
cudaError_t cudaGetDeviceProperties(cudaDeviceProp*, int) { return cudaErrorNotSupported; }
cudaError_t cudaSetDevice(int) { return cudaErrorNotSupported; }
cudaError_t cudaMalloc(void**, std::size_t) { return cudaErrorNotSupported; }
cudaError_t cudaFree(void*) { return cudaErrorNotSupported; }
cudaError_t cudaMemset(void*, int, std::size_t) { return cudaErrorNotSupported; }
cudaError_t cudaMemcpy(void*, const void*, std::size_t, cudaMemcpyKind) { return cudaErrorNotSupported; }
cudaError_t cudaGetDevice(int*) { return cudaErrorNotSupported; }
cudaError_t cudaDeviceGetAttribute(int*, cudaDeviceAttr, int) { return cudaErrorNotSupported; }
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes*, void (*)()) { return cudaErrorNotSupported; }
cudaError_t cudaMemGetInfo(std::size_t*, std::size_t*) { return cudaErrorNotSupported; }
cudaError_t cudaDriverGetVersion(int*) { return cudaErrorNotSupported; }
cudaError_t cudaHostRegister(void*, std::size_t, unsigned) { return cudaErrorNotSupported; }
cudaError_t cudaHostUnregister(void*) { return cudaErrorNotSupported; }
cudaError_t cudaMemcpy2DAsync(void*, std::size_t, const void*, std::size_t, std::size_t, std::size_t, cudaMemcpyKind,
                              cudaStream_t) {
    return cudaErrorNotSupported;
}
cudaError_t cudaStreamCreateWithFlags(cudaStream_t*, unsigned) { return cudaErrorNotSupported; }
cudaError_t cudaStreamDestroy(cudaStream_t) { return cudaErrorNotSupported; }
cudaError_t cudaStreamSynchronize(cudaStream_t) { return cudaErrorNotSupported; }
cudaError_t cudaDeviceSynchronize() { return cudaErrorNotSupported; }
cudaError_t cudaEventCreate(cudaEvent_t*) { return cudaErrorNotSupported; }
cudaError_t cudaEventDestroy(cudaEvent_t) { return cudaErrorNotSupported; }
cudaError_t cudaEventRecord(cudaEvent_t) { return cudaErrorNotSupported; }
cudaError_t cudaEventSynchronize(cudaEvent_t) { return cudaErrorNotSupported; }
cudaError_t cudaEventElapsedTime(float*, cudaEvent_t, cudaEvent_t) { return cudaErrorNotSupported; }
cudaError_t run_grid(const cudaLaunchConfig_t&, const std::function<void()>&) { return cudaErrorNotSupported; }
void __syncthreads() {}
unsigned __shfl_xor_sync(unsigned, unsigned, int) { return 0; }
unsigned __ballot_sync(unsigned, int) { return 0; }
std::vector<int> host_architectures() { return {}; }
void* host_shared_memory() { return nullptr; }
void host_grid_sync() {}
void host_yield() {}
void host_bit_mma(unsigned*, const unsigned*, const unsigned*) {}
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)
