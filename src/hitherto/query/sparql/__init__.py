"""The memory as RDF: its terms, a projection that SPARQL runs on, and the way back from quads to facts."""
