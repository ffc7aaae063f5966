target_link_libraries(test_space PRIVATE hwy::hwy)
