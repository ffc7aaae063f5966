cmake_minimum_required(VERSION 3.22)
project(hopcube VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Exact, exhaustive analysis of complex-valued Hopfield networks")

option(HOPCUBE_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(HOPCUBE_PYTHON "Build the Python package too, into <build>/python" OFF)
option(HOPCUBE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(HOPCUBE_WERROR "Treat warnings as errors" OFF)

# One translation unit a module parses Boost once a module, which more than halves a full build.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each module as one unit")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/modules.cmake)

hopcube_require(Boost libboost-graph-dev)
hopcube_require(fmt libfmt-dev)
hopcube_require(TBB libtbb-dev)
hopcube_require(hwy libhwy-dev)
hopcube_require(nlohmann_json nlohmann-json3-dev)
hopcube_require(CLI11 libcli11-dev)

if(HOPCUBE_TESTS)
  enable_testing()
endif()

# A module uses only those before it; docs/architecture.md is the map.
foreach(module IN ITEMS model runtime reference io kernel ensemble trajectory space experiment
                        async minima graph theory cluster report cli)
  add_subdirectory(src/${module})
endforeach()

include(cmake/install.cmake)

if(HOPCUBE_PYTHON)
  add_subdirectory(src/python)
endif()

if(HOPCUBE_TESTS)
  add_subdirectory(tests)
endif()
