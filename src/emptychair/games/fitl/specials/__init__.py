"""The eleven Special Activities (4.0), one to a file."""
