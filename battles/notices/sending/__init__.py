"""Sending notices away from the site, on the slow queue.

`routing` makes out a Delivery for each way that a new notice should go. `sweep` claims each destination that has some
due and hands them to `email`, `webhook` or `push`, which answer with an `Outcome`.
"""
