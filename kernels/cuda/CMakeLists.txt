file(GLOB sources CONFIGURE_DEPENDS *.cu)

# The same sources as plain C++, for a build without CUDA and for the tests' harness. A source's language is a property
# of the directory that uses it, hence the subdirectory.
add_subdirectory(host)

if(QUADLAB_CUDA_VERSION)
    add_library(quadlab_cuda STATIC ${sources})
    target_link_libraries(quadlab_cuda PUBLIC quadlab_options)
    target_compile_options(quadlab_cuda PRIVATE --expt-relaxed-constexpr -lineinfo -Xptxas=--warn-on-spills)
else()
    add_library(quadlab_cuda STATIC $<TARGET_OBJECTS:quadlab_cuda_absent>)
    target_link_libraries(quadlab_cuda PUBLIC quadlab_options)
endif()

# The list of methods names the GPU's, and those use the field arithmetic.
target_link_libraries(quadlab_kernels PRIVATE quadlab_cuda)
target_link_libraries(quadlab_cuda PRIVATE quadlab_kernels)
