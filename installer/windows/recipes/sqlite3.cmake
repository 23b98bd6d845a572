# SQLite's amalgamation, as a static library.
cmake_minimum_required(VERSION 3.22)
project(SQLite LANGUAGES C)

add_library(sqlite3 STATIC sqlite3.c)
target_compile_definitions(sqlite3 PRIVATE SQLITE_OMIT_LOAD_EXTENSION)
target_compile_options(sqlite3 PRIVATE -O2)
install(TARGETS sqlite3)
install(FILES sqlite3.h TYPE INCLUDE)
