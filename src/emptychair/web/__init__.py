"""The page: a thin view of table/, rendered on the server."""
