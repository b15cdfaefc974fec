"""The learned part of the page reader: says of each phrase of a page which field it belongs to."""
