"""What `spacewars serve` runs."""
