"""From strings to keyphrases: the Extractor, and the steps that every method shares."""
