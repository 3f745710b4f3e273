"""What all views share: refusals, budgets, forms that act once, and the helpers of templates."""
