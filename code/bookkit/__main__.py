"""``python -m bookkit`` is the ``book`` command."""

import sys

from bookkit.cli import main

sys.exit(main())
