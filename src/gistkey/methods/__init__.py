"""Ways to score the candidates of a document: the base class, and a module for each paper."""
