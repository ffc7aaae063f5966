hopcube_module(theory PUBLIC hopcube::ensemble hopcube::io hopcube::space
                      PRIVATE hopcube::reference nlohmann_json::nlohmann_json)
