"""A background designed from a blank one, through the same checks as a GM's."""

from rules.games.twurps import data
from rules.games.twurps.game import GAME
from tests.rules.grids.gm import pasted

ADDED = [
    (data.WORLD, "Name|In this world\nName|Tidewrack"),
    (data.PEOPLES, "Name|Strength|Intellect|How common\nCrabfolk|20|12|12"),
    (data.LOCAL_SKILLS, "Name|Kind|Stat\nHarpoon|Weapon|CoOrdination"),
    (data.WAYS, "People|Skin|Usual weapons|Lifespan (0 is immortal)\nCrabfolk|Red|Harpoon|50"),
    (data.LIMITS, "Name|Only for|Excluded professions|Excluded skills\nClaws|Crabfolk|Medical|Literacy"),
    (data.LIFESPANS, "Lifespan|Id\n60|anyone"),
    (data.COINS, "Name|Currency|Worth, in the smallest coin|Sign|Id\nPearl|Pearls|7|p|\nShell|Pearls|1|sh|coin"),
    (data.WEAPONS, "Name|Skill|Damage|Range (hexes)|Shots|Can be fast-drawn\nSpeargun|Harpoon|2d6|8|1|Yes"),
    (data.PRICES, "Name|Group|Price|Counts as\nReef speargun|Weapons and armour|3p 2sh|Speargun"),
    (data.CAREERS, "Name|Profession|Also teaches|Tools of the trade\nWhaler|Wilderness|Harpoon|Reef speargun"),
    (data.MECHANICS, "Name|Used here\nFast draw|Yes\nZero-G|Yes"),
]

TIDEWRACK = GAME.rulebook("blank")
for file, text in ADDED:
    TIDEWRACK = TIDEWRACK.with_table(pasted(file, text.replace("|", "\t"), TIDEWRACK, adding=True))
