hopcube_module(report PUBLIC hopcube::io hopcube::space)
