"""Room for deep calls.

CPython keeps frames in blocks of 16 KB, and gives a block back to the system as soon as it is
empty. A loop that calls across the end of a block therefore maps and unmaps memory at every call.
Under pytest's own frames, Django's queries and templates do that all the time.
"""

# A block is doubled until its first frame fits, so this leaves 256 KB spare behind that frame.
_FRAME_WORDS = 2**15


def roomy(function):
    """The function, run in one block with all that it calls."""

    def call(*arguments):
        return function(*arguments)

    call.__code__ = call.__code__.replace(co_stacksize=_FRAME_WORDS)
    return call
