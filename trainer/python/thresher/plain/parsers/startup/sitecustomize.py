"""Python imports this at its start, since a plain script has this folder first on its PYTHONPATH.

Every Python below the script runs it, so it is written for any version. The package above is loaded by its path and
under another name: `thresher` may be off the path, and takes long to import.
"""

import os
import sys

_here = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [_entry for _entry in sys.path if os.path.abspath(_entry) != _here]

if sys.hexversion >= 0x03080000 and "THRESHER_ARGUMENTS" in os.environ and "_thresher_parsers" not in sys.modules:
    try:
        _package = sys.modules["_thresher_parsers"] = type(sys)("_thresher_parsers")
        _package.__path__ = [os.path.dirname(_here)]
        __import__("_thresher_parsers.imports", fromlist=["watch"]).watch()
    except Exception:
        pass

# The one that this hides runs as it would have.
_own = sys.modules.pop("sitecustomize")
try:
    __import__("sitecustomize")
except ImportError as _error:
    if getattr(_error, "name", "sitecustomize") != "sitecustomize":
        raise
finally:
    sys.modules.setdefault("sitecustomize", _own)
