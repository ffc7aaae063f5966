file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hopcube_cli ${sources})
set_target_properties(hopcube_cli PROPERTIES OUTPUT_NAME hopcube)
target_include_directories(hopcube_cli PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(hopcube_cli PRIVATE HOPCUBE_VERSION="${PROJECT_VERSION}")
target_link_libraries(hopcube_cli PRIVATE hopcube::hopcube CLI11::CLI11)
# The front end only parses and forwards, and CLI11 compiles several times faster this way.
target_compile_options(hopcube_cli PRIVATE $<$<CONFIG:Release>:-O1>)

option(HOPCUBE_MPI "Let mpirun spread jobs over ranks, if MPI is installed" ON)
if(HOPCUBE_MPI AND NOT SKBUILD)
  find_package(MPI COMPONENTS C)
endif()
if(HOPCUBE_MPI AND MPI_C_FOUND)
  target_compile_definitions(hopcube_cli PRIVATE HOPCUBE_MPI OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  target_link_libraries(hopcube_cli PRIVATE MPI::MPI_C)
endif()

install(TARGETS hopcube_cli)
