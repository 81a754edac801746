cmake_minimum_required(VERSION 3.20)
project(sawmill LANGUAGES C)

add_subdirectory(.. beltwork)

add_executable(sawmill sawmill.c)
target_compile_features(sawmill PRIVATE c_std_99)
target_link_libraries(sawmill PRIVATE beltwork::static)
