"""From a collection's keyphrases to a map of its themes."""
