"""The learned part of the page reader: says of each phrase of a page which field of an entry it belongs to."""
