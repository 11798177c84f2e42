"""One vector for each word and period, trained on the corpus itself, and ways to compare them."""
