find_package(QCustomPlotQt6 REQUIRED)
find_library(ZXCVBN_LIBRARY zxcvbn REQUIRED)
set(CMAKE_AUTOMOC ON)

# Models and controllers need QtCore alone.
add_library(quadlab_ui_core STATIC
    controllers/attack_controller.cpp
    controllers/bench_controller.cpp
    controllers/file_controller.cpp
    controllers/history_controller.cpp
    controllers/originals.cpp
    controllers/security_controller.cpp
    controllers/system_controller.cpp
    controllers/worker.cpp
    models/batch_summary.cpp
    models/file_queue_model.cpp
    models/labels.cpp
    models/passphrase_strength.cpp
    models/ranking.cpp
    models/result_model.cpp
    models/run_list_model.cpp
    models/security_charts.cpp
    models/unit_choice.cpp)
target_link_libraries(quadlab_ui_core PUBLIC quadlab_engine Qt6::Core PRIVATE quadlab_hardening "${ZXCVBN_LIBRARY}")

add_library(quadlab_ui STATIC
    classroom/attack_lesson.cpp
    classroom/avalanche_lesson.cpp
    classroom/board.cpp
    classroom/lesson.cpp
    classroom/picture_lesson.cpp
    classroom/product_lesson.cpp
    classroom/question_form.cpp
    classroom/reduction_lesson.cpp
    classroom/sketch.cpp
    classroom/slicing_lesson.cpp
    classroom/tiny_quad_lesson.cpp
    classroom/trapdoor_abc.cpp
    classroom/trapdoor_lesson.cpp
    classroom/trapdoor_rainbow.cpp
    exports/drawing.cpp
    exports/export_button.cpp
    files/cipher_form.cpp
    files/destination_form.cpp
    files/queue_view.cpp
    files/secret_form.cpp
    history/comparison_view.cpp
    history/run_dialogs.cpp
    history/run_list.cpp
    main_window.cpp
    pages/benchmark_page.cpp
    pages/classroom_page.cpp
    pages/files_page.cpp
    pages/history_page.cpp
    pages/security_page.cpp
    plots/bars.cpp
    plots/chart_view.cpp
    plots/rate_panel.cpp
    plots/rate_plot.cpp
    plots/ratio_plot.cpp
    runs/method_list.cpp
    runs/method_note.cpp
    runs/plan_form.cpp
    runs/result_table.cpp
    runs/run_view.cpp
    security/attack_view.cpp
    security/system_view.cpp
    security/trade_off_view.cpp
    security/working_view.cpp
    widgets/memory.cpp
    widgets/parts.cpp
    widgets/security_gauge.cpp
    widgets/security_panel.cpp
    widgets/suite_box.cpp
    widgets/text_table.cpp
    widgets/theme.cpp)
target_link_libraries(quadlab_ui
    PUBLIC quadlab_ui_core Qt6::Widgets
    PRIVATE quadlab_hardening Qt6::PrintSupport Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)

set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB resource_files CONFIGURE_DEPENDS
    "${resources}/examples/*.txt" "${resources}/icons/*.svg" "${resources}/pictures/*.svg"
    "${resources}/plans/*.json" "${resources}/*.qss")
qt_add_resources(quadlab_ui resources PREFIX / BASE "${resources}" FILES ${resource_files})
