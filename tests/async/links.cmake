target_link_libraries(test_async PRIVATE hwy::hwy hopcube::ensemble)
