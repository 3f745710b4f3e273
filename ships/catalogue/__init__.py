"""What the games with ship classes share."""
