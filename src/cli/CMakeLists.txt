# The subcommands, which the program and the Python package both run.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|startup|terminal)\\.cpp$")
add_library(hopcube_commands STATIC ${sources})
target_include_directories(hopcube_commands PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(hopcube_commands INTERFACE HOPCUBE_VERSION="${PROJECT_VERSION}")
target_link_libraries(hopcube_commands PUBLIC hopcube::hopcube)
set_target_properties(hopcube_commands PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# Front ends only parse and forward, and CLI11 and pybind11 compile several times faster this way.
target_compile_options(hopcube_commands PUBLIC $<$<CONFIG:Release>:-O1>)

option(HOPCUBE_MPI "Let mpirun spread jobs over ranks, if MPI is installed" ON)
if(HOPCUBE_MPI)
  find_package(MPI COMPONENTS C)
endif()
if(HOPCUBE_MPI AND MPI_C_FOUND)
  target_compile_definitions(hopcube_commands PRIVATE HOPCUBE_MPI OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  target_link_libraries(hopcube_commands PRIVATE MPI::MPI_C)
endif()

add_executable(hopcube_cli main.cpp startup.cpp terminal.cpp)
set_target_properties(hopcube_cli PROPERTIES OUTPUT_NAME hopcube)
target_link_libraries(hopcube_cli PRIVATE hopcube_commands CLI11::CLI11)
