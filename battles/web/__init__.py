"""What all views share: refusals, forms that act once, and edits that overwrite nothing unseen."""
