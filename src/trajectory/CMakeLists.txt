hopcube_module(trajectory PUBLIC hopcube::ensemble hopcube::io)
