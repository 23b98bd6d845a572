# QCustomPlot as a static library, under the name that Debian's package gives it.
cmake_minimum_required(VERSION 3.22)
project(QCustomPlot LANGUAGES CXX)

find_package(Qt6 REQUIRED COMPONENTS Widgets PrintSupport)
set(CMAKE_AUTOMOC ON)
add_library(QCustomPlotQt6 STATIC qcustomplot.cpp qcustomplot.h)
target_compile_options(QCustomPlotQt6 PRIVATE -O2 -w -Wa,-mbig-obj)
target_link_libraries(QCustomPlotQt6 PUBLIC Qt6::Widgets Qt6::PrintSupport)
install(TARGETS QCustomPlotQt6 EXPORT QCustomPlotQt6Config INCLUDES DESTINATION include)
install(EXPORT QCustomPlotQt6Config NAMESPACE QCustomPlotQt6:: DESTINATION lib/cmake/QCustomPlotQt6)
install(FILES qcustomplot.h TYPE INCLUDE)
