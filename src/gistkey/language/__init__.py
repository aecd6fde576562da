"""From text to a Batch of tokens, tags, lemmas and candidates."""
