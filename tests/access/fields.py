"""The names that forms give their fields."""

import re

from tests.support.servers import ROOT

FIELDS = {name for page in ROOT.glob("templates/**/*.*") for name in re.findall(r'name="(\w+)"', page.read_text())}
# An odd audience would be refused before anything else was read.
OTHERS = FIELDS - {"audience"}
