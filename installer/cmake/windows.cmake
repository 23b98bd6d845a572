# What the programs for Windows get: Qt's plug-ins, the icon, the version, the manifest, and Linux's size of stack.
enable_language(RC)

set(QT_SKIP_AUTO_PLUGIN_INCLUSION OFF) # Debian turns it on, but a static Qt must have its plug-ins linked in.

set(pictures "")
foreach(size 16 24 32 48 256)
    list(APPEND pictures "${PROJECT_BINARY_DIR}/icon-${size}.png")
    execute_process(COMMAND rsvg-convert --width=${size} "--output=${PROJECT_BINARY_DIR}/icon-${size}.png"
        "${PROJECT_SOURCE_DIR}/resources/icons/quadlab.svg" COMMAND_ERROR_IS_FATAL ANY)
endforeach()
execute_process(COMMAND icotool --create "--output=${PROJECT_BINARY_DIR}/quadlab.ico" ${pictures}
    COMMAND_ERROR_IS_FATAL ANY)
configure_file(installer/windows/program.rc.in program.rc @ONLY)

target_sources(quadlab_options INTERFACE
    "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${PROJECT_BINARY_DIR}/program.rc>")
target_compile_definitions(quadlab_options INTERFACE WIN32_LEAN_AND_MEAN)
target_compile_options(quadlab_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>")
target_link_options(quadlab_options INTERFACE LINKER:--stack,8388608)
