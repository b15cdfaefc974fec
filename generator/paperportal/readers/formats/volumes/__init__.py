"""Files that describe volumes of proceedings."""
