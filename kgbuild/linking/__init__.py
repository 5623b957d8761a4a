"""Join the nodes of a graph to DBpedia, YAGO or any other list of named IRIs."""
