"""A paper's own PDF as a listing: its title, authors and abstract, by the layout of its first pages."""
