"""Who is who: author lists aligned within a paper, and mentions gathered into people across papers."""
