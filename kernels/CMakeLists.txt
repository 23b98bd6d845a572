# Each method is compiled alone, so that no other file changes its code.
set(CMAKE_UNITY_BUILD OFF)

add_library(quadlab_kernels STATIC
    api/methods.cpp
    api/one_step.cpp
    api/term_layout.cpp
    cpu/abc_decrypt.cpp
    cpu/features.cpp
    cpu/mul_clmul.cpp
    cpu/mul_impractical.cpp
    cpu/mul_normal.cpp
    cpu/mul_polynomial.cpp
    cpu/mul_polynomial_bitsliced.cpp
    cpu/mul_tower.cpp
    cpu/pair_ring.cpp
    cpu/pipeline.cpp
    cpu/probes.cpp
    cpu/quad_berbain_blocked.cpp
    cpu/quad_berbain_nonzero.cpp
    cpu/quad_berbain_tables.cpp
    cpu/quad_bitmatrix.cpp
    cpu/quad_clmul.cpp
    cpu/quad_hamlet.cpp
    cpu/quad_masked.cpp
    cpu/quad_tanaka.cpp
    cpu/scheme_maps.cpp
    cpu/sum_program.cpp
    field/bilinear.cpp
    field/byte_algebra.cpp
    field/roots.cpp
    field/tower.cpp
    reference/mul_reference.cpp
    reference/quad_reference.cpp
    reference/scheme_plain.cpp)
target_link_libraries(quadlab_kernels PUBLIC quadlab_options)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # These two passes regroup long XOR sums until every term is live at once. The spills halve a bitsliced product's rate.
    set(bitslice_options -fno-tree-reassoc -fno-tree-ter)
endif()
target_compile_options(quadlab_kernels PRIVATE ${bitslice_options})

add_subdirectory(cpu/isa)
target_sources(quadlab_kernels PRIVATE $<TARGET_OBJECTS:quadlab_isa>)
add_subdirectory(cuda)
add_subdirectory(peers)
