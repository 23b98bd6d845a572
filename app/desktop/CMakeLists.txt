add_executable(quadlab main.cpp)
target_link_libraries(quadlab PRIVATE quadlab_ui quadlab_hardening)
