hopcube_module(runtime PUBLIC hopcube::model PRIVATE TBB::tbb)
