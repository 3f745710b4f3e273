"""The cast's pages, and joining by application."""
