"""Labels from reviews: what is said most often of a shop or a subject."""

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SIMILARITY = 0.7
