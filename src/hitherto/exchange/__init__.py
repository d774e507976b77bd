"""Import and export. Formats turn files into records and graphs into text; the rest is shared."""
