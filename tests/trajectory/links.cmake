target_link_libraries(test_trajectory PRIVATE hwy::hwy)
