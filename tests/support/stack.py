"""CPython keeps its frames in blocks of 16 kB, which it maps and unmaps each time a call crosses the end of one.

Under pytest and the middleware, Django's ORM does so all the time, and the kernel takes a quarter of a page's time.
"""


def with_room(function, *arguments):
    """This frame is just too large for 512 kB. So it gets a block of 1 MB, and all that it calls fits in the rest."""
    return function(*arguments)


with_room.__code__ = with_room.__code__.replace(co_stacksize=2**16)
