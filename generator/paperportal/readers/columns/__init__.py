"""Which of a source's columns or keys holds which of our fields."""
