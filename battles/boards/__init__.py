"""A campaign's boards, their threads, and the episodes that threads make up."""
