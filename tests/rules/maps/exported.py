"""Universal VTT files, laid out as Dungeondraft writes them."""

import json
from base64 import b64encode
from io import BytesIO

from PIL import Image

ROOM = [(1, 1), (9, 1), (9, 5), (1, 5), (1, 1)]
PARTITION = [[(5, 1), (5, 2)], [(5, 3), (5, 5)]]
DOORWAY = (5, 2), (5, 3)
WEST, EAST = (0, 160, 0), (200, 0, 0)


def point(spot):
    return {"x": spot[0], "y": spot[1]}


def portal(ends, *, closed=True):
    return {"position": point(ends[0]), "bounds": [*map(point, ends)], "rotation": 0, "closed": closed}


def light(at, reach=3):
    return {"position": point(at), "range": reach, "intensity": 1, "color": "ffeccd8b", "shadows": True}


def painted(size):
    """Its western half is green, and its eastern red."""
    picture = Image.new("RGB", size, WEST)
    picture.paste(EAST, (size[0] // 2, 0, *size))
    picture.save(file := BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def exported(walls=(ROOM, *PARTITION), *, size=(10, 6), origin=(0, 0), pixels=(500, 300), ambient="ffffffff", **keys):
    """Two rooms with a closed door between them, unless told otherwise."""
    tree = {
        "format": 0.3,
        "resolution": {"map_origin": point(origin), "map_size": point(size), "pixels_per_grid": 50},
        "line_of_sight": [[*map(point, chain)] for chain in walls],
        "objects_line_of_sight": [],
        "portals": [portal(DOORWAY)],
        "environment": {"baked_lighting": True, "ambient_light": ambient},
        "lights": [],
        "image": b64encode(painted(pixels)).decode() if pixels else "",
    }
    return json.dumps(tree | keys, indent="\t").encode()
