hopcube_module(async PUBLIC hopcube::kernel)
