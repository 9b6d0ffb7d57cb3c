"""One module for each thing that the table can be waiting for. Each gives a Scene."""
