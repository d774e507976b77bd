"""The statements that read and write the tables. Both back ends run the same ones."""
