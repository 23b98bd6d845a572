file(GLOB experiments CONFIGURE_DEPENDS experiments/*.cpp)
add_library(quadlab_engine STATIC
    ${experiments}
    bench/ceiling.cpp
    bench/experiment.cpp
    bench/json.cpp
    bench/measurement.cpp
    bench/plan.cpp
    bench/published.cpp
    bench/run.cpp
    bench/runner.cpp
    bench/self_test.cpp
    bench/setting.cpp
    bench/statistics.cpp
    files/chunk_cipher.cpp
    files/chunk_stream.cpp
    files/compare.cpp
    files/crypt.cpp
    files/header.cpp
    files/inspect.cpp
    files/names.cpp
    files/packer.cpp
    files/pad.cpp
    files/pad_source.cpp
    files/progress.cpp
    files/secret.cpp
    files/steady_file.cpp
    files/suite_rate.cpp
    files/unpacker.cpp
    lessons/misuse.cpp
    lessons/products.cpp
    lessons/slicing.cpp
    lessons/trace.cpp
    library/quadlab.cpp
    methods/conformance.cpp
    methods/cost.cpp
    methods/devices.cpp
    methods/multiply.cpp
    methods/placement.cpp
    platform/cpu_features.cpp
    platform/crypto.cpp
    platform/descriptor.cpp
    platform/host.cpp
    platform/identity.cpp
    platform/input_file.cpp
    platform/input_folder.cpp
    platform/memory_file.cpp
    platform/naming.cpp
    platform/output_file.cpp
    platform/output_folder.cpp
    platform/terminal.cpp
    platform/throttling.cpp
    platform/volume.cpp
    platform/work.cpp
    platform/workers.cpp
    quad/cipher.cpp
    quad/fpga_roms.cpp
    quad/keystream.cpp
    quad/parameters.cpp
    quad/public_system.cpp
    quad/race.cpp
    quad/stepper.cpp
    report/columns.cpp
    report/comparison.cpp
    report/export.cpp
    report/latex.cpp
    report/markup.cpp
    report/run_table.cpp
    schemes/draw.cpp
    schemes/messages.cpp
    schemes/operation.cpp
    schemes/phases.cpp
    schemes/pmi.cpp
    schemes/rainbow.cpp
    schemes/roundtrip.cpp
    schemes/scheme.cpp
    schemes/scheme_files.cpp
    schemes/sflash.cpp
    schemes/trapdoor.cpp
    security/binary_solvers.cpp
    security/estimate.cpp
    security/figures.cpp
    security/xl.cpp
    solve/attack.cpp
    solve/echelon.cpp
    solve/monomials.cpp
    solve/problem.cpp
    solve/solver.cpp
    solve/strategy.cpp
    store/exchange.cpp
    store/json_file.cpp
    store/plan_file.cpp
    store/run_store.cpp
    store/sqlite.cpp
    systems/field_text.cpp
    systems/mq_system.cpp
    systems/system_file.cpp
    text/field_names.cpp
    text/parse.cpp
    text/unicode.cpp
    text/units.cpp)
target_link_libraries(quadlab_engine
    PUBLIC quadlab_kernels fmt::fmt-header-only nlohmann_json::nlohmann_json Threads::Threads
    PRIVATE quadlab_hardening quadlab::archive quadlab::gmp quadlab::sodium quadlab::sqlite3 quadlab::utf8proc
        ${CMAKE_DL_LIBS})

# The published figures are compiled in, as a list of string literals, so that the CLI needs no file beside it.
file(GLOB published_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/published/*.json")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${published_files})
set(literals "")
foreach(file IN LISTS published_files)
    file(READ "${file}" text)
    string(APPEND literals "R\"json(${text})json\",\n")
endforeach()
file(CONFIGURE OUTPUT published_files.inc CONTENT "@literals@" @ONLY)
target_include_directories(quadlab_engine PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

# Every run records the build that made it.
set(commit "")
if(EXISTS "${PROJECT_SOURCE_DIR}/.git/logs/HEAD")
    execute_process(COMMAND git rev-parse --short=12 HEAD WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/.git/logs/HEAD")
endif()
set_property(SOURCE bench/run.cpp PROPERTY COMPILE_DEFINITIONS
    QUADLAB_VERSION="${PROJECT_VERSION}"
    QUADLAB_COMMIT="${commit}"
    QUADLAB_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
    QUADLAB_BUILD_TYPE="${CMAKE_BUILD_TYPE}"
    QUADLAB_CUDA_VERSION="${QUADLAB_CUDA_VERSION}")
