# Each file is compiled with the instruction sets that it needs.
add_library(quadlab_isa OBJECT choice.cpp)
target_link_libraries(quadlab_isa PRIVATE quadlab_options)
target_compile_options(quadlab_isa PRIVATE ${bitslice_options})

function(quadlab_isa_source file)
    target_sources(quadlab_isa PRIVATE ${file})
    set_source_files_properties(${file} PROPERTIES COMPILE_OPTIONS "${ARGN}")
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    quadlab_isa_source(pclmul.cpp -mpclmul)
    quadlab_isa_source(vpclmul.cpp -mavx2 -mpclmul -mvpclmulqdq)
    quadlab_isa_source(vpclmul512.cpp -mavx512f -mavx512bw -mpclmul -mvpclmulqdq)
    quadlab_isa_source(gfni.cpp -mavx2 -mgfni)
    quadlab_isa_source(gfni512.cpp -mavx512f -mavx512bw -mgfni)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    quadlab_isa_source(pmull.cpp -march=armv8-a+crypto)
endif()
