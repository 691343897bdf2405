import sys

from thresher.tracking.command import main

sys.exit(main(sys.argv[1:]))
