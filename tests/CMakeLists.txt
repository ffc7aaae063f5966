hopcube_require(Catch2 catch2)

# Tests spend their time in the library, so their own code is compiled for a quick build.
add_compile_options(-O0)

add_library(hopcube_test_support STATIC support/networks.cpp)
target_include_directories(hopcube_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(hopcube_test_support PUBLIC HOPCUBE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(hopcube_test_support PUBLIC hopcube::reference Catch2::Catch2WithMain)

# One Catch2 program, test_<module>, for each folder named after a module. A folder that needs more
# than its module says so in a file links.cmake.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(module IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${module}/*.cpp)
  if(sources AND TARGET hopcube::${module})
    add_executable(test_${module} ${sources})
    target_link_libraries(test_${module} PRIVATE hopcube::${module} hopcube_test_support)
    include(${module}/links.cmake OPTIONAL)
    add_test(NAME ${module} COMMAND test_${module})
  endif()
endforeach()

# The Python package, and the examples in the docs, which also test the installed tree.
if(HOPCUBE_PYTHON AND NOT HOPCUBE_SANITIZE)
  foreach(name IN ITEMS python docs)
    add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -B -m pytest -q -p no:cacheprovider
                                  ${CMAKE_CURRENT_SOURCE_DIR}/${name})
    set_property(TEST ${name} PROPERTY ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python
                 HOPCUBE=$<TARGET_FILE:hopcube_cli> HOPCUBE_BUILD=${PROJECT_BINARY_DIR})
  endforeach()
endif()

# The command line is tested from outside, by pytest: one CTest entry a file.
function(hopcube_has_test_packages result python)
  execute_process(COMMAND ${python} -c "import pytest, numpy, networkx"
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  set(${result} ${status} PARENT_SCOPE)
endfunction()
foreach(python IN ITEMS /usr/bin/python3 python3)
  hopcube_has_test_packages(status ${python})
  if(status EQUAL 0)
    set(test_python ${python})
    break()
  endif()
endforeach()
if(NOT test_python)
  message(WARNING "The command-line tests are left out: they need pytest, NumPy and networkx")
  return()
endif()

file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  string(REPLACE test_ cli_ name ${name})
  add_test(NAME ${name} COMMAND ${test_python} -B -m pytest -q -rs -p no:cacheprovider ${script})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "HOPCUBE=$<TARGET_FILE:hopcube_cli>;HOPCUBE_SANITIZE=$<BOOL:${HOPCUBE_SANITIZE}>")
endforeach()
