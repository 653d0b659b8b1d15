import sys

from spacy_geosocial.cli import main

sys.exit(main())
