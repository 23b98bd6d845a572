# The tests skip where there is no OpenCL device. Compiled kernels are kept in the build folder.
add_executable(quadlab-opencl-tests driver_test.cpp kernels_test.cpp subjects.cpp ../kernels/conformance_test.cpp)
target_link_libraries(quadlab-opencl-tests PRIVATE quadlab_test_support GTest::gmock_main)
target_include_directories(quadlab-opencl-tests SYSTEM PRIVATE "${QUADLAB_OPENCL_INCLUDE}")
set(cache "XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache")
gtest_discover_tests(quadlab-opencl-tests TEST_PREFIX "OpenCL." TEST_FILTER -*PlantedRace DISCOVERY_TIMEOUT 60
    PROPERTIES ENVIRONMENT "${cache}")

# Oclgrind reports races and bad accesses on standard error. The second run has a device with small limits.
find_library(OCLGRIND_DRIVER oclgrind-rt-icd PATH_SUFFIXES oclgrind)
if(OCLGRIND_DRIVER AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    set(watched "${cache};OCL_ICD_VENDORS=${OCLGRIND_DRIVER};OCLGRIND_DATA_RACES=1;OCLGRIND_CHECK_API=1")
    add_test(NAME Oclgrind COMMAND quadlab-opencl-tests --gtest_filter=SmallKernels.*-*PlantedRace)
    add_test(NAME OclgrindOnASmallDevice COMMAND quadlab-opencl-tests --gtest_filter=SmallKernels.RunThePipeline)
    add_test(NAME OclgrindSeesAPlantedRace COMMAND quadlab-opencl-tests --gtest_filter=*PlantedRace)
    set_tests_properties(Oclgrind OclgrindOnASmallDevice OclgrindSeesAPlantedRace PROPERTIES ENVIRONMENT "${watched}")
    set_property(TEST OclgrindOnASmallDevice APPEND PROPERTY ENVIRONMENT OCLGRIND_MAX_WGSIZE=6 OCLGRIND_LOCAL_MEM_SIZE=1024)
    set_tests_properties(Oclgrind OclgrindOnASmallDevice PROPERTIES
        FAIL_REGULAR_EXPRESSION "SKIPPED;Oclgrind;data race;Invalid;divergence;Kernel:" COST 50)
    set_tests_properties(OclgrindSeesAPlantedRace PROPERTIES PASS_REGULAR_EXPRESSION "data race")
else()
    message(STATUS "The OpenCL kernels are not checked for races: that needs Oclgrind, and a build without sanitizers")
endif()
