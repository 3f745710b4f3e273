"""Old threads, from a CSV or xlsx file of posts. All of it is checked, on disk, before any is written."""
