add_library(quadlab_cuda_host OBJECT EXCLUDE_FROM_ALL ${sources})
set_source_files_properties(${sources} PROPERTIES LANGUAGE CXX)
target_include_directories(quadlab_cuda_host PUBLIC .)
target_link_libraries(quadlab_cuda_host PUBLIC quadlab_options)
