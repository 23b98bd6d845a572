set_source_files_properties(${sources} PROPERTIES LANGUAGE CXX)
add_library(quadlab_cuda_host OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(quadlab_cuda_host PUBLIC .)
target_link_libraries(quadlab_cuda_host PUBLIC quadlab_options)

# Without CUDA the kernels never run, and only list their methods. So they are one unit, compiled for a short wait.
if(NOT QUADLAB_CUDA_VERSION)
    add_library(quadlab_cuda_absent OBJECT absent.cpp ${sources})
    target_include_directories(quadlab_cuda_absent PRIVATE .)
    target_link_libraries(quadlab_cuda_absent PRIVATE quadlab_options)
    target_compile_definitions(quadlab_cuda_absent PRIVATE QUADLAB_NO_UNROLLING)
    target_compile_options(quadlab_cuda_absent PRIVATE -O0)
    set_target_properties(quadlab_cuda_absent PROPERTIES UNITY_BUILD ON)
endif()
