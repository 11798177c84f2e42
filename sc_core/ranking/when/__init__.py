"""When each word of a dated corpus changed, with no periods to choose."""
