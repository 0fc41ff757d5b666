"""Army rules as rows of data: conditions, clauses, and the class that reads them."""
