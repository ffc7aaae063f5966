hopcube_module(graph PUBLIC hopcube::async hopcube::io hopcube::space)
