# Has Cargo build the library, and defines the targets beltwork::static and beltwork::shared.
cmake_minimum_required(VERSION 3.20)
project(beltwork LANGUAGES C)

find_program(CARGO cargo REQUIRED)
find_package(Threads REQUIRED)
set(BELTWORK_PROFILE release CACHE STRING "The Cargo profile to build Beltwork with")
set(BELTWORK_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/target" CACHE PATH "Where Cargo builds")
# Rust on Windows builds for MSVC by default, and MinGW cannot link that static library.
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    set(default_triple x86_64-pc-windows-gnu)
else()
    set(default_triple "")
endif()
set(BELTWORK_RUST_TARGET "${default_triple}" CACHE STRING
    "The Rust target to build Beltwork for, or empty for this machine")

string(REGEX REPLACE "^dev$" debug folder "${BELTWORK_PROFILE}")
set(target_option "")
if(BELTWORK_RUST_TARGET)
    set(target_option --target "${BELTWORK_RUST_TARGET}")
    set(folder "${BELTWORK_RUST_TARGET}/${folder}")
endif()
set(built "${BELTWORK_TARGET_DIR}/${folder}")
set(static "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}beltwork_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared "${built}/${CMAKE_SHARED_LIBRARY_PREFIX}beltwork_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
set(import "")
if(WIN32)
    # Unlike MinGW, Rust never starts a DLL's name with `lib`.
    set(shared "${built}/beltwork_c.dll")
    if(MINGW)
        set(import "${built}/libbeltwork_c.dll.a")
    else()
        set(import "${built}/beltwork_c.dll.lib")
    endif()
endif()

# It runs in every build, since only Cargo knows what is out of date.
add_custom_target(beltwork_cargo
    COMMAND "${CARGO}" build --quiet --package beltwork-c --profile "${BELTWORK_PROFILE}"
        --target-dir "${BELTWORK_TARGET_DIR}" ${target_option}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS "${static}" "${shared}" ${import}
    VERBATIM)

foreach(linkage static shared)
    string(TOUPPER ${linkage} type)
    add_library(beltwork::${linkage} ${type} IMPORTED GLOBAL)
    add_dependencies(beltwork::${linkage} beltwork_cargo)
    set_target_properties(beltwork::${linkage} PROPERTIES
        IMPORTED_LOCATION "${${linkage}}"
        INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
endforeach()
set_target_properties(beltwork::shared PROPERTIES IMPORTED_NO_SONAME TRUE)

# The static library leaves what Rust's standard library needs for the program to link.
if(WIN32)
    set_target_properties(beltwork::shared PROPERTIES IMPORTED_IMPLIB "${import}")
    target_link_libraries(beltwork::static INTERFACE dbghelp ntdll userenv ws2_32)
else()
    target_link_libraries(beltwork::static INTERFACE Threads::Threads ${CMAKE_DL_LIBS} m)
endif()
