"""Scores keyphrases against the keywords that people chose."""
