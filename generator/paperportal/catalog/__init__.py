"""From records to papers and people: duplicates, merging, corrections and the ledger."""
