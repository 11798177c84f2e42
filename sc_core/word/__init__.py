"""One word: its score, cloud, senses, timeline, concordance and neighbours."""
