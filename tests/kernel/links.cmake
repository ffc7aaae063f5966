target_link_libraries(test_kernel PRIVATE hwy::hwy)
