# matio has no CMake package, so pkg-config finds the libraries for file formats.
find_package(PkgConfig REQUIRED)
macro(hopcube_require_module module debian_package)
  pkg_check_modules(${module} QUIET ${module})
  if(NOT ${module}_FOUND)
    message(FATAL_ERROR "hopcube needs ${module}. On Debian or Ubuntu: apt install ${debian_package}")
  endif()
endmacro()
hopcube_require_module(libzip libzip-dev)
hopcube_require_module(zlib zlib1g-dev)
hopcube_require_module(matio libmatio-dev)

hopcube_module(io PUBLIC hopcube::runtime PRIVATE ${libzip_LINK_LIBRARIES} ${zlib_LINK_LIBRARIES})
target_include_directories(hopcube_io SYSTEM PRIVATE
  ${libzip_INCLUDE_DIRS} ${zlib_INCLUDE_DIRS} ${matio_INCLUDE_DIRS})

# A wheel must link matio, since only linked libraries are copied into it.
option(HOPCUBE_LINK_MATIO "Link matio, instead of loading it when a MAT file is read" ${SKBUILD})
if(HOPCUBE_LINK_MATIO OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_libraries(hopcube_io PRIVATE ${matio_LINK_LIBRARIES})
else()
  # The name that linking would record: libmatio.so.11 for libmatio.so.11.0.4.
  list(GET matio_LINK_LIBRARIES 0 library)
  file(REAL_PATH ${library} library)
  string(REGEX REPLACE "(\\.so\\.[0-9]+)\\.[0-9.]+$" "\\1" library ${library})
  target_compile_definitions(hopcube_io PRIVATE HOPCUBE_MATIO_LIBRARY="${library}")
  target_link_libraries(hopcube_io PRIVATE ${CMAKE_DL_LIBS})
endif()
