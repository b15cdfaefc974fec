"""The preview's server, and a site that makes each page when it is asked for."""
