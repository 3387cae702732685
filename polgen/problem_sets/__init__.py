"""Problems by index: a picture, a prompt and an exact answer, made when they are asked for."""
