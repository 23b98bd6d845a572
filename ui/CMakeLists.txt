find_package(QCustomPlotQt6 REQUIRED)
set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # moc reads headers alone, so it need not wait for the engine.

# Models and controllers need QtCore alone.
add_library(quadlab_ui_core STATIC
    benchmark/bench_controller.cpp
    benchmark/computers.cpp
    benchmark/plan_draft.cpp
    files/batch_summary.cpp
    files/file_controller.cpp
    files/file_queue_model.cpp
    files/originals.cpp
    history/history_controller.cpp
    history/run_list_model.cpp
    results/ranking.cpp
    results/result_model.cpp
    security/attack_controller.cpp
    security/reduction_controller.cpp
    security/security_charts.cpp
    security/security_controller.cpp
    security/system_controller.cpp
    servers/server_controller.cpp
    servers/server_list.cpp
    shared/labels.cpp
    shared/unit_choice.cpp
    shared/worker.cpp)
target_link_libraries(quadlab_ui_core PUBLIC quadlab_engine Qt6::Core PRIVATE quadlab_hardening quadlab_least_optimisation)

file(GLOB classroom CONFIGURE_DEPENDS classroom/*.cpp)
add_library(quadlab_ui STATIC
    ${classroom}
    benchmark/benchmark_page.cpp
    benchmark/code_edit.cpp
    benchmark/computer_bar.cpp
    benchmark/method_editor.cpp
    benchmark/method_list.cpp
    benchmark/own_methods.cpp
    benchmark/plan_form.cpp
    files/browse_dialog.cpp
    files/bundle_form.cpp
    files/cipher_form.cpp
    files/destination_form.cpp
    files/files_page.cpp
    files/passphrase_edit.cpp
    files/protection_panel.cpp
    files/queue_view.cpp
    files/row_dialogs.cpp
    files/secret_form.cpp
    files/suite_box.cpp
    history/comparison_view.cpp
    history/history_page.cpp
    history/ratio_plot.cpp
    history/record_list.cpp
    history/run_dialogs.cpp
    history/run_list.cpp
    main_menus.cpp
    main_window.cpp
    preferences_dialog.cpp
    results/axes_bar.cpp
    results/bars.cpp
    results/figure_job.cpp
    results/method_note.cpp
    results/rate_panel.cpp
    results/rate_plot.cpp
    results/result_table.cpp
    results/run_view.cpp
    results/study_plot.cpp
    security/attack_view.cpp
    security/reduction_view.cpp
    security/security_page.cpp
    security/shape_view.cpp
    security/system_view.cpp
    security/trade_off_view.cpp
    security/working_view.cpp
    servers/servers_dialog.cpp
    servers/ssh_question.cpp
    shared/chart_view.cpp
    shared/commands.cpp
    shared/copying.cpp
    shared/manual_search.cpp
    shared/drawing.cpp
    shared/export_button.cpp
    shared/figure_dialog.cpp
    shared/figure_plot.cpp
    shared/manual.cpp
    shared/own_style.cpp
    shared/parts.cpp
    shared/preferences.cpp
    shared/report_table.cpp
    shared/security_panel.cpp
    shared/system_theme.cpp
    shared/theme.cpp)
target_link_libraries(quadlab_ui
    PUBLIC quadlab_ui_core Qt6::Widgets
    PRIVATE quadlab_hardening quadlab_least_optimisation Qt6::PrintSupport Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)
if(NOT WIN32)
    find_package(Qt6 REQUIRED COMPONENTS DBus)
    target_link_libraries(quadlab_ui PUBLIC Qt6::DBus)
endif()

set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB resource_files CONFIGURE_DEPENDS
    "${resources}/examples/*.txt" "${resources}/icons/*.svg" "${resources}/pictures/*.svg"
    "${resources}/plans/*.json" "${resources}/*.qss")
qt_add_resources(quadlab_ui resources PREFIX / BASE "${resources}" FILES ${resource_files})
file(GLOB manual_files CONFIGURE_DEPENDS
    "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/CHANGELOG.md" "${PROJECT_SOURCE_DIR}/CONTRIBUTING.md"
    "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/docs/images/*.png")
qt_add_resources(quadlab_ui manual PREFIX /manual BASE "${PROJECT_SOURCE_DIR}" FILES ${manual_files})
