"""The pages of threads and battles. Thin views: they ask `visibility`, and act through the services."""
