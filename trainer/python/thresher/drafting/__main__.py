"""Usage: python3 -m thresher.drafting SCRIPT FOLDER [-- WORDS...]

Prints a config for the script, to be kept in that folder. WORDS are the command of a job that ran in that folder.
The config then searches around that job, and its script is the one that the words name.
"""

import os
import sys
from pathlib import Path

from thresher.drafting.draft import draft, draft_from_job

if len(sys.argv) < 3 or sys.argv[3:4] not in ([], ["--"]):
    raise SystemExit(__doc__)
_script, _folder = (Path(os.path.abspath(word)) for word in sys.argv[1:3])
_text = draft_from_job(sys.argv[4:], _folder) if sys.argv[4:] else draft(_script, _folder)
# The mark parts it from whatever an HpProblem's imports have printed.
sys.stdout.buffer.write(b"\n@thresher draft\n" + _text.encode(errors="surrogateescape") + b"@thresher end\n")
