hopcube_module(reference PUBLIC hopcube::model)
