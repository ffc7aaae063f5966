hopcube_module(model PUBLIC Boost::headers fmt::fmt)
