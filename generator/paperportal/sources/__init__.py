"""The services that listings are fetched from. No other code touches the network."""
