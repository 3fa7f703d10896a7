"""The SPARQL endpoint, JSON routes and web pages."""
