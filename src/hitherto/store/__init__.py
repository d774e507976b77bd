"""The only SQL: schema, migrations, and text and vector search."""
