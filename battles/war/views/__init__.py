"""Thin views of the war."""
