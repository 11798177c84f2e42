"""Training a language model further on two periods, so that it knows which it is reading."""
