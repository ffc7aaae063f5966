hopcube_module(report PUBLIC hopcube::graph PRIVATE hopcube::theory)
