import sys

from provlsp.cli.main import main

sys.exit(main())
