"""What a running site needs: its data folder, health, logs, static files and backups."""
