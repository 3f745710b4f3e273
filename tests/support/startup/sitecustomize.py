"""Python runs this as each process of a `Site` starts. Loading Django and migrating make much that is no garbage."""

import gc

gc.set_threshold(50_000)
