"""The trained ranker: named feature columns, and a small network over them."""
