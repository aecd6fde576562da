"""gistkey inside pandas, scikit-learn and spaCy. Each module imports only its own library."""
