"""Record linkage for papers: `blocking` picks pairs, `rules` classifies each, `grouping` clusters them."""
