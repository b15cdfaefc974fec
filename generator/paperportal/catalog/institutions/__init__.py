"""Which institutions the printed affiliations name. It is learnt from the portal, with no list of them."""
