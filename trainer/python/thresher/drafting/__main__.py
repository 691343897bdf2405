"""Usage: python3 -m thresher.drafting SCRIPT FOLDER

Prints a config for the script, to be kept in that folder.
"""

import os
import sys
from pathlib import Path

from thresher.drafting.draft import draft

if len(sys.argv) != 3:
    raise SystemExit(__doc__)
_text = draft(Path(os.path.abspath(sys.argv[1])), Path(os.path.abspath(sys.argv[2])))
# The mark parts it from whatever an HpProblem's imports have printed.
sys.stdout.buffer.write(b"\n@thresher draft\n" + _text.encode(errors="surrogateescape") + b"@thresher end\n")
