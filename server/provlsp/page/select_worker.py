"""A process that reads a page and a selector from its standard input, and prints what is picked, all as JSON."""

import json
import os
import sys

if __name__ == "__main__":
    # The parent may have found provlsp by a path that it added itself.
    sys.path.append(os.path.dirname(os.path.dirname(os.path.dirname(__file__))))
    from provlsp.page.confinement import confine
    from provlsp.page.html import Document
    from provlsp.page.nesting import TooDeepError

    confine(*map(int, sys.argv[1:]))
    source, selector, xhtml = json.load(sys.stdin)
    try:
        json.dump({"texts": Document(source, xhtml=xhtml).select(selector)}, sys.stdout)
    except TooDeepError as error:
        json.dump({"fault": str(error)}, sys.stdout)
