find_package(GTest REQUIRED)
include(GoogleTest)

# The time goes into the code under test, so the tests themselves are built for a short wait.
add_compile_options(-O0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_library(quadlab_test_support STATIC support/support.cpp)
target_link_libraries(quadlab_test_support PUBLIC quadlab_engine GTest::gmock)

add_library(quadlab_conformance OBJECT kernels/conformance_test.cpp kernels/scheme_conformance_test.cpp)
target_link_libraries(quadlab_conformance PUBLIC quadlab_test_support GTest::gmock_main)

file(GLOB system_reader_tests CONFIGURE_DEPENDS engine/systems/*.cpp)
add_executable(quadlab-tests
    ${system_reader_tests}
    engine/bench/bench_test.cpp
    engine/bench/ceiling_test.cpp
    engine/bench/file_workload_test.cpp
    engine/bench/published_test.cpp
    engine/bench/ratio_test.cpp
    engine/bench/recorded_test.cpp
    engine/files/chunk_stream_test.cpp
    engine/files/crypt_test.cpp
    engine/files/exclusions_test.cpp
    engine/files/rereading_test.cpp
    engine/files/secret_test.cpp
    engine/files/strength_test.cpp
    engine/files/unpacker_test.cpp
    engine/lessons/answers_test.cpp
    engine/lessons/exercises_test.cpp
    engine/lessons/lessons_test.cpp
    engine/library/library_test.cpp
    engine/methods/placement_test.cpp
    engine/platform/output_file_test.cpp
    engine/platform/windows_names_test.cpp
    engine/quad/cipher_test.cpp
    engine/quad/race_test.cpp
    engine/report/comparison_test.cpp
    engine/report/frontier_test.cpp
    engine/report/result_fields_test.cpp
    engine/report/study_test.cpp
    engine/report/table_test.cpp
    engine/report/usage_test.cpp
    engine/schemes/schemes_test.cpp
    engine/security/cost_test.cpp
    engine/security/estimate_test.cpp
    engine/solve/algorithms_test.cpp
    engine/solve/attack_test.cpp
    engine/solve/solver_test.cpp
    engine/store/exchange_test.cpp
    engine/store/run_store_test.cpp
    engine/store/store_sink_test.cpp
    engine/text/text_test.cpp
    engine/text/units_test.cpp
    kernels/basis_test.cpp
    kernels/field_test.cpp
    kernels/reduction_test.cpp
    kernels/step_check_test.cpp
    kernels/subjects.cpp)
target_link_libraries(quadlab-tests PRIVATE quadlab_conformance quadlab::sqlite3)

# windows/run.sh starts these in the checkout, under Wine. It gives the CLI for Windows to Linux's tests of the CLI.
if(WIN32)
    target_compile_definitions(quadlab_test_support PRIVATE QUADLAB_VECTORS="tests/vectors")
    target_sources(quadlab-tests PRIVATE engine/platform/windows/files_test.cpp)
    set_source_files_properties(engine/platform/windows/files_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    return()
endif()

target_sources(quadlab_test_support PRIVATE support/shell.cpp support/trees.cpp)
target_compile_definitions(quadlab_test_support PRIVATE
    QUADLAB_VECTORS="${CMAKE_CURRENT_SOURCE_DIR}/vectors" QUADLAB_CLI="$<TARGET_FILE:quadlab-cli>")
add_dependencies(quadlab_test_support quadlab-cli)
target_sources(quadlab-tests PRIVATE
    app/cli_exports_test.cpp
    app/cli_files_test.cpp
    app/cli_folders_test.cpp
    app/cli_maps_test.cpp
    app/cli_own_methods_test.cpp
    app/cli_plaintext_test.cpp
    app/cli_recorded_test.cpp
    app/cli_runs_test.cpp
    app/cli_studies_test.cpp
    app/cli_safety_test.cpp
    app/cli_schemes_test.cpp
    app/cli_security_test.cpp
    app/cli_shell_support_test.cpp
    app/cli_systems_test.cpp
    app/cli_test.cpp
    engine/files/browse_test.cpp
    engine/files/bundle_test.cpp
    engine/files/changing_input_test.cpp
    engine/files/salvage_test.cpp
    engine/platform/linux/files_test.cpp
    engine/platform/linux/host_test.cpp
    engine/platform/linux/unfinished_test.cpp
    released/released_test.cpp)
gtest_discover_tests(quadlab-tests DISCOVERY_TIMEOUT 60)

# The host build of the .cu files is linked in directly, so the linker takes nothing from the real CUDA library.
find_package(Boost CONFIG REQUIRED COMPONENTS context)
add_executable(quadlab-harness-tests harness/fake_gpu.cpp harness/fake_threads.cpp harness/gpu_test.cpp
    harness/scheduling_test.cpp)
target_link_libraries(quadlab-harness-tests PRIVATE quadlab_conformance quadlab_cuda_host Boost::context)
set_property(SOURCE harness/fake_gpu.cpp harness/fake_threads.cpp PROPERTY COMPILE_OPTIONS -O3)
gtest_discover_tests(quadlab-harness-tests TEST_PREFIX "Harness." DISCOVERY_TIMEOUT 60)

add_subdirectory(opencl)
add_subdirectory(servers)

add_test(NAME ChoiceOfCudaCompiler COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/installer/cuda_test.sh")
add_test(NAME RefusalOfAnOldRelease COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/installer/release_test.sh")

find_path(SIMDE_INCLUDE simde/x86/gfni.h)
if(SIMDE_INCLUDE)
    set(isa "${PROJECT_SOURCE_DIR}/kernels/cpu/isa")
    add_library(quadlab_emulated_isa OBJECT "${isa}/avx512.cpp" "${isa}/gfni.cpp" "${isa}/gfni512.cpp"
        "${isa}/vpclmul512.cpp")
    target_include_directories(quadlab_emulated_isa SYSTEM BEFORE PRIVATE emulated)
    target_compile_options(quadlab_emulated_isa PRIVATE -O3)
    target_link_libraries(quadlab_emulated_isa PRIVATE quadlab_options)
    set_target_properties(quadlab_emulated_isa PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    add_executable(quadlab-emulated-tests emulated/wide_paths_test.cpp)
    target_link_libraries(quadlab-emulated-tests PRIVATE quadlab_conformance quadlab_emulated_isa)
    gtest_discover_tests(quadlab-emulated-tests TEST_PREFIX "Emulated." DISCOVERY_TIMEOUT 60)
else()
    message(STATUS "The tests of the AVX-512 and GFNI loops on other CPUs are left out: they need SIMDe")
endif()

# It replaces the list of methods, some system calls, and the allocator, which the sanitizers need for themselves.
add_executable(quadlab-fault-tests faults/drives_test.cpp faults/faulty_kernel_test.cpp faults/faulty_methods.cpp)
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_sources(quadlab-fault-tests PRIVATE faults/wiping_test.cpp)
endif()
target_link_libraries(quadlab-fault-tests PRIVATE quadlab_test_support GTest::gmock_main)
target_link_options(quadlab-fault-tests PRIVATE
    LINKER:--wrap=fstatfs,--wrap=fsync,--wrap=mkdirat,--wrap=symlinkat,--wrap=fsetxattr)
gtest_discover_tests(quadlab-fault-tests DISCOVERY_TIMEOUT 60)

# Run by hand.
add_executable(quadlab-pipeline-benchmark benchmarks/pipeline.cpp support/stand_in_methods.cpp)
target_compile_options(quadlab-pipeline-benchmark PRIVATE $<$<CONFIG:Release>:-O3>)
target_link_libraries(quadlab-pipeline-benchmark PRIVATE quadlab_engine quadlab::sodium)

# The fuzz preset links these. Here they are only compiled, for the warnings and for clang-tidy.
add_library(quadlab_fuzz_targets OBJECT fuzz/encrypted_file.cpp fuzz/folder_archive.cpp fuzz/no_kernels.cpp
    fuzz/run_file.cpp fuzz/secret_file.cpp fuzz/system_file.cpp)
target_link_libraries(quadlab_fuzz_targets PRIVATE quadlab_engine)
set_target_properties(quadlab_fuzz_targets PROPERTIES UNITY_BUILD OFF)

# The same for what arm/run.sh cross-compiles.
add_library(quadlab_arm_check OBJECT arm/check.cpp)
target_link_libraries(quadlab_arm_check PRIVATE quadlab_engine)

find_program(VALGRIND valgrind)
find_path(VALGRIND_INCLUDE valgrind/memcheck.h)
if(VALGRIND AND VALGRIND_INCLUDE AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    add_executable(quadlab-constant-time-tests kernels/constant_time_test.cpp kernels/plain_gfni.cpp kernels/subjects.cpp)
    set_source_files_properties(kernels/plain_gfni.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_options(quadlab-constant-time-tests PRIVATE LINKER:--wrap=_ZN7quadlab3cpu12affine_loopsENS_11CpuFeaturesE
        LINKER:--wrap=_ZN7quadlab3cpu11tower_loopsENS_11CpuFeaturesE)
    target_link_libraries(quadlab-constant-time-tests PRIVATE quadlab_test_support GTest::gmock_main)
    add_test(NAME ConstantTime COMMAND "${VALGRIND}" --quiet $<TARGET_FILE:quadlab-constant-time-tests>)
    set_tests_properties(ConstantTime PROPERTIES COST 60) # The longest tests start first.
else()
    message(STATUS "The constant-time test is left out: it needs Valgrind, and a build without sanitizers")
endif()

if(QUADLAB_WINDOW)
    add_subdirectory(ui)
endif()
