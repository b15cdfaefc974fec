"""The owner's PDFs, slides and other files: whose each is, and where it is published."""
