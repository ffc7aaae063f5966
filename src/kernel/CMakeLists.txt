hopcube_module(kernel PUBLIC hopcube::runtime PRIVATE hwy::hwy)

# Highway compiles a *_simd.cpp file once for each instruction set, by including it in itself.
file(GLOB simd_sources CONFIGURE_DEPENDS *_simd.cpp)
set_source_files_properties(${simd_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# CPUs without SSE4 take the scalar code.
target_compile_definitions(hopcube_kernel PUBLIC $<BUILD_INTERFACE:HWY_DISABLED_TARGETS=HWY_SSSE3>)
