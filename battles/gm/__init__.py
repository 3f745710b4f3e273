"""A GM's pages: the dashboard, rulings, moderation, saved scenarios and the audit log."""
