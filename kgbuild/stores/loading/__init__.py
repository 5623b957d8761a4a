"""Put a graph into a store folder or onto a server."""
