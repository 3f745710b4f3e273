"""The pages of threads and battles. They ask `visibility`, and act through the services."""
