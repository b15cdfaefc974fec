"""Author disambiguation: clusters mentions (one author on one paper) into people. Start at `resolution`."""
