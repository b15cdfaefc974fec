"""The step that every format shares: from a raw entry to a clean record, or to one left out."""
