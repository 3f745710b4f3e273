"""The pages of the war."""
