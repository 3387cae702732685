"""What validate can say of a grammar beyond its static checks, by deriving it."""
