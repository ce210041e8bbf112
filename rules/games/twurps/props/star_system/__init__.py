"""Star systems: the generator of the Science Fiction background."""
