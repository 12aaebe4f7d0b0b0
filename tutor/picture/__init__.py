"""Pictures of positions, and charts."""
