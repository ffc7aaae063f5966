hopcube_module(minima PUBLIC hopcube::io hopcube::runtime PRIVATE hopcube::kernel TBB::tbb)
