"""The replies of bibliographic services, each read as its documentation describes it."""
