find_package(Python 3.10 COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  message(FATAL_ERROR "hopcube needs Python's headers. On Debian or Ubuntu: apt install python3-dev")
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir
                OUTPUT_VARIABLE pybind11_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
# Versions before 2.12 garble the arrays of NumPy 2.
find_package(pybind11 2.12 CONFIG QUIET)
if(NOT pybind11_FOUND)
  message(FATAL_ERROR "hopcube needs pybind11: ${Python_EXECUTABLE} -m pip install pybind11")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pybind11_add_module(hopcube_python NO_EXTRAS ${sources})
target_link_libraries(hopcube_python PRIVATE hopcube_commands)
# One unit, since most of the time goes to pybind11's headers. The sanitizers' build only lints it:
# an instrumented module cannot be loaded into a plain Python.
set(package ${PROJECT_BINARY_DIR}/python/hopcube)
set_target_properties(hopcube_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
  UNITY_BUILD ON EXCLUDE_FROM_ALL ${HOPCUBE_SANITIZE})

# With these links, PYTHONPATH=<build>/python imports the package from the build tree.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/hopcube hopcube/*.py*)
file(MAKE_DIRECTORY ${package})
foreach(script IN LISTS scripts)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/hopcube/${script} ${package}/${script} SYMBOLIC)
endforeach()

if(SKBUILD)
  install(TARGETS hopcube_python DESTINATION hopcube COMPONENT wheel)
  install(TARGETS hopcube_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT wheel)
endif()
