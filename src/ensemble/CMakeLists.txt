hopcube_module(ensemble PUBLIC hopcube::kernel)
