hopcube_module(space PUBLIC hopcube::kernel PRIVATE hopcube::io TBB::tbb)
