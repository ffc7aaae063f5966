target_link_libraries(test_minima PRIVATE hwy::hwy)
