hopcube_module(experiment PUBLIC hopcube::trajectory hopcube::space PRIVATE nlohmann_json::nlohmann_json)
