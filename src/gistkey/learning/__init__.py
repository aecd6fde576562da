"""Fits a ranker to labelled documents, in NumPy."""
