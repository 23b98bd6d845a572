set(sources
    abc_decrypt_cuda.cu
    mul_direct_cuda.cu
    mul_fused_cuda.cu
    mul_tower_cuda.cu
    multipliers.cu
    pipeline.cu
    probes.cu
    quad_bitmatrix_cuda.cu
    quad_direct_cuda.cu
    quad_resident_cuda.cu
    quad_tower_cuda.cu
    relay.cu
    runtime.cu
    scheme_maps_cuda.cu)
list(TRANSFORM sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")

# The same sources as plain C++, for a build without CUDA and for the tests' harness. A source's language is a property
# of the directory that uses it, hence the subdirectory.
add_subdirectory(host)

if(QUADLAB_CUDA_VERSION)
    add_library(quadlab_cuda STATIC ${sources})
    target_link_libraries(quadlab_cuda PUBLIC quadlab_options)
    target_compile_options(quadlab_cuda PRIVATE --expt-relaxed-constexpr -lineinfo -Xptxas=--warn-on-spills)
else()
    add_library(quadlab_cuda STATIC host/absent.cpp $<TARGET_OBJECTS:quadlab_cuda_host>)
    target_link_libraries(quadlab_cuda PUBLIC quadlab_options)
endif()

# The list of methods names the GPU's, and those use the field arithmetic.
target_link_libraries(quadlab_kernels PRIVATE quadlab_cuda)
target_link_libraries(quadlab_cuda PRIVATE quadlab_kernels)
