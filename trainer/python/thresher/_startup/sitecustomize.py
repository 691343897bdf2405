"""Python imports this at its start, since a trial has this folder first on its PYTHONPATH.

Every Python below the trial's command runs it, so it is written for any version. The package above is loaded by its
path and under another name: `thresher` may be off the path, and takes long to import.
"""

import os
import sys

_here = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [_entry for _entry in sys.path if os.path.abspath(_entry) != _here]

if sys.hexversion >= 0x03080000 and "_thresher" not in sys.modules:
    _package = sys.modules["_thresher"] = type(sys)("_thresher")
    _package.__path__ = [os.path.dirname(_here)]
    for _variable, _module, _function in (
        ("THRESHER_ARGUMENTS", "plain.parsers.imports", "watch"),
        ("THRESHER_INFO", "trackers.hooks", "watch"),
        ("THRESHER_WRITTEN", "_written", "watch"),
        ("THRESHER_INFO", "_packages", "report"),
    ):
        try:
            if _variable in os.environ:
                getattr(__import__("_thresher." + _module, fromlist=[_function]), _function)()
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
