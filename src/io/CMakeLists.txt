hopcube_module(io PUBLIC hopcube::model)
