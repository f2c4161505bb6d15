"""Python runs this as it starts, if its folder or zip file is on PYTHONPATH. Python 2 can run it too."""

import os
import sys


def run_hidden_namesake():
    """The project or the system may have a `sitecustomize` of its own."""
    here = os.path.dirname(os.path.realpath(__file__))
    own, paths = sys.modules.pop(__name__), sys.path[:]
    ours = [(at, path) for at, path in enumerate(paths) if os.path.realpath(path) == here]
    sys.path[:] = [path for path in paths if os.path.realpath(path) != here]
    try:
        __import__(__name__)
    except ImportError:
        pass
    finally:
        for at, path in ours:
            sys.path.insert(at, path)
        sys.modules.setdefault(__name__, own)
    return own


# Python 2 clears the globals of a module that nothing refers to.
this_module = run_hidden_namesake()

if sys.version_info >= (3, 8):
    import suspectra_start

    suspectra_start.start()
else:
    import suspectra_too_old

    sys.meta_path.insert(0, suspectra_too_old.RefuseRunners())
