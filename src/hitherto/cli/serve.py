"""`hitherto serve`."""

from hitherto.cli.options import DEFAULT_USER, Db, Ontology, User


def serve(ontology: Ontology = None, db: Db = None, user: User = DEFAULT_USER) -> None:
    """Serve the memory to an agent, over MCP on stdio."""
    from hitherto.server import stdio

    stdio.serve(db, user, ontology)
