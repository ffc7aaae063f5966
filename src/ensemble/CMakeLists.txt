hopcube_module(ensemble PUBLIC hopcube::model hopcube::runtime)
