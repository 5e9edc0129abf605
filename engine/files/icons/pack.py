"""Packs the icons.json of the package @iconify-json/game-icons as game-icons.zip: python3 pack.py icons.json

The zip in this folder is of version 1.2.4. Games name these icons, so a later set has to keep every name.
"""

import json
import pathlib
import sys
import zipfile

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512">{}</svg>\n'

icons = json.loads(pathlib.Path(sys.argv[1]).read_text())["icons"]
with zipfile.ZipFile(pathlib.Path(__file__).with_name("game-icons.zip"), "w") as archive:
    for name, icon in sorted(icons.items()):
        if not icon.get("hidden"):
            svg = SVG.format(icon["body"].replace("currentColor", "#fff"))
            archive.writestr(zipfile.ZipInfo(f"{name}.svg"), svg, zipfile.ZIP_DEFLATED, 9)
