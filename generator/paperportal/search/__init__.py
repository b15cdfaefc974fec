"""The analyzer and the Lunr index in term shards."""
