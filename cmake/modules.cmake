# How a module of hopcube is compiled, and how a missing dependency is reported.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wshadow -fno-semantic-interposition)
# GCC warns falsely about the union inside Boost's cpp_int, and about std::string concatenation.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-maybe-uninitialized -Wno-array-bounds -Wno-restrict
                      -Wno-stringop-overflow -Wno-stringop-overread)
endif()
if(HOPCUBE_WERROR)
  add_compile_options(-Werror)
endif()
if(HOPCUBE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

# Finds a CMake package, or stops with the name of the Debian and Ubuntu package that holds it.
macro(hopcube_require package debian_package)
  find_package(${package} CONFIG QUIET)
  if(NOT ${package}_FOUND)
    message(FATAL_ERROR "hopcube needs ${package}. On Debian or Ubuntu: apt install ${debian_package}")
  endif()
endmacro()

# The whole library: links every module.
add_library(hopcube INTERFACE)
add_library(hopcube::hopcube ALIAS hopcube)

# Makes the library hopcube::<name> from every source in the calling folder.
function(hopcube_module name)
  cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(hopcube_${name} STATIC ${sources})
  add_library(hopcube::${name} ALIAS hopcube_${name})
  set_target_properties(hopcube_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(hopcube_${name} PUBLIC cxx_std_20)
  target_include_directories(hopcube_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(hopcube_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  set_property(TARGET hopcube APPEND PROPERTY INTERFACE_LINK_LIBRARIES hopcube_${name})
endfunction()
