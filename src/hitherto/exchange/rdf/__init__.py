"""RDF files in and out, by the same mapping that SPARQL uses."""
