hopcube_module(cluster PUBLIC hopcube::experiment hopcube::theory PRIVATE ${zlib_LINK_LIBRARIES})
