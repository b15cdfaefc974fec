"""The last step: settles every address, and makes the catalogue and the next ledger."""
