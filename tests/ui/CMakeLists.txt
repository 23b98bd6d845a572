find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(QCustomPlotQt6 REQUIRED)

add_executable(quadlab-ui-tests
    benchmark_page_test.cpp
    classroom_page_test.cpp
    clipping.cpp
    desktop_test.cpp
    files_page_test.cpp
    files_inside_test.cpp
    files_safety_test.cpp
    history_page_test.cpp
    looks_test.cpp
    own_methods_test.cpp
    plan_draft_test.cpp
    plots_test.cpp
    released_settings_test.cpp
    security_page_test.cpp
    servers_test.cpp
    studies_test.cpp
    walks_test.cpp
    window_test.cpp)
target_link_libraries(quadlab-ui-tests
    PRIVATE quadlab_ui quadlab_test_cluster Qt6::Test Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6)
target_compile_definitions(quadlab-ui-tests PRIVATE QUADLAB_CLI="$<TARGET_FILE:quadlab-cli>"
    QUADLAB_WINDOW="$<TARGET_FILE:quadlab>")
gtest_discover_tests(quadlab-ui-tests TEST_FILTER -Screens/Walk.*/3:Portal.* DISCOVERY_TIMEOUT 60)

add_test(NAME Window.SaysThatThereIsNoDisplay
    COMMAND env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_SESSION_TYPE -u QT_QPA_PLATFORM $<TARGET_FILE:quadlab>)
set_tests_properties(Window.SaysThatThereIsNoDisplay PROPERTIES PASS_REGULAR_EXPRESSION "there is no display")

# These are the walks through the small window.
add_test(NAME Walks.At200Percent COMMAND quadlab-ui-tests --gtest_filter=Screens/Walk.*/3)
set_tests_properties(Walks.At200Percent PROPERTIES ENVIRONMENT QT_SCALE_FACTOR=2 COST 30)

add_test(NAME Portal.ChoosesTheTheme COMMAND dbus-run-session -- $<TARGET_FILE:quadlab-ui-tests> --gtest_filter=Portal.*)
set_tests_properties(Portal.ChoosesTheTheme PROPERTIES ENVIRONMENT QUADLAB_TEST_OWN_BUS=1)
