"""Small tools that know nothing of the site's models."""
