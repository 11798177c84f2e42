"""A word's senses: clusters of its uses, their shares and names, and mixtures of them."""
