"""CSV and workbooks: finds the header and the columns in rows of cells."""
