//! A small root and a small shard, each with every kind of record.

pub(super) type Sample = &'static [(&'static str, &'static str)];

pub(super) const WORLD: Sample = &[
    (
        "templates/items/misc.toml",
        r#"# The root's own items.

[[item]]
id = "0x0e75_backpack"
item_id = 0x0E75

# Sold by mages.
[[item]]
id = "0x0f0e_empty_bottle"
item_id   = 3854  # the art
name = "empty bottle"
weight = 1.0 # in stones
buy_price = 5

[[item]]
id = "butte"
item_id = 4106
use_range = 6
script_id = "archery_butte"
"#,
    ),
    (
        "templates/mobiles/town.toml",
        r#"[[mobile]]
id = "mage"
race = "Human"
gender = "random"
script_id = "shopkeeper"
opens_doors = true

[[mobile]]
id = "apprentice"
base_id = "mage"

[[mobile]]
id = "wolf"
body = 225
strength = 50
hits = 50
[mobile.skills]
Tactics = 40 # a guess

[[mobile]]
id = "old_wolf"
base_id = "wolf"
"#,
    ),
    (
        "templates/spawns/felucca/wild.toml",
        r#"[[spawn]]
id = "wolves"
mobile_ids = ["wolf"]
max = 3
min_minutes = 5
max_minutes = 10
areas = [{ x1 = 10, y1 = 10, x2 = 20, y2 = 21 }, { x1 = 30, y1 = 30, x2 = 40, y2 = 41 }]
"#,
    ),
    (
        "data/regions/felucca.toml",
        r#"[[region]]
name = "Town"
type = "town"
guarded = true
music = "britain1"
areas = ["(100, 100)..(200, 200)"]

[[region]]
name = "Vault"
parent = "Town"
recall_in = false
areas = [{ bounds = "(110, 110)+(5, 5)", z1 = -10 }]
"#,
    ),
    (
        "data/crafts/resources.toml",
        "[[resource]]\nid = \"bottles\"\ntemplates = [\"0x0f0e_empty_bottle\"]\n",
    ),
    (
        "data/crafts/alchemy.toml",
        r#"id = "alchemy"
name = "Alchemy"
skill = "alchemy"
sound = 0x0242

[[group]]
name = "Potions"

[[group.recipe]]
name = "Butte"
item = "butte"
skill_min = 15.1
skill_max = 65.0
resources = [{ resource = "bottles", amount = 2 }]
"#,
    ),
    (
        "data/starting_items.toml",
        r#"[[set]]
common = true
[[set.items]]
items = ["butte", "0x0f0e_empty_bottle"]
amount = "1d3"
[[set.items]]
items = ["0x0e75_backpack"]
book_template = "welcome"
book_values = { shard = "Home" }
"#,
    ),
    (
        "templates/shops/mage.toml",
        r#"[[shop]]
id = "mage"
vendors = ["mage"]
buy = [
  { item = "0x0f0e_empty_bottle", price = 5, amount = 20 }, # plain
  { item = "0x0f0e_empty_bottle", price = 5, hue = 33 },
]
sell = [{ item = "0x0f0e_empty_bottle", price = 3 }]
"#,
    ),
    (
        "data/taming.toml",
        "[[creature]]\ntemplate = \"wolf\"\nmin_skill = 53.1\nslots = 2\nfood = [\"fruit\"]\n",
    ),
    ("data/pet_food.toml", "[[food]]\nkind = \"meat\"\nitems = [\"butte\"]\n"),
    (
        "data/locations.toml",
        "[[location]]\nmap = \"felucca\"\nname = \"Square\"\ncategory = \"Towns/Old\"\nlocation = \"(150, 150, 0)\"\n",
    ),
];

/// A space stands for a line break, and `~` for a space.
pub(super) const SHARD: Sample = &[
    (
        "dfndata/items/gear/Things.dfn",
        "[0x0e75] { name=pack id=0x0e75 } [0x0eed] { name=gold~coin id=0x0eed pileable=1 } \
         [0x0F0E] { name=empty~bottle id=0x0f0e weight=200 value=8~4 restock=20 } \
         [bottle] { get=0x0F0E } [0x0f0c] { name=yellow~potion id=0x0f0c type=19 } \
         [0x143e] { name=halberd id=0x143e layer=2 } [0x1b76] { name=heater id=0x1b76 layer=2 type=107 } \
         [0x0f51] { id=0x0f51 layer=1 } [0x1517] { name=shirt id=0x1517 } [0x1516] { name=skirt id=0x1516 } \
         [orcSpawner] { id=0x1f14 visible=1 } \
         [SHOPLIST~MageShopping] { SELLITEM=bottle RSHOPITEM=bottle } \
         [SHOPLIST~Extras] { SELLITEM=0x143e VALUE=40 } \
         [FOODLIST~HAY] { FOOD=0x0f36 } [FOODLIST~WOLF] { FOODLIST=hay }",
    ),
    ("dfndata/items/gear/Tools.dfn", "[0x1b76] { name=iron~shield id=0x1b76 }"),
    (
        "dfndata/npc/folk.dfn",
        "[m_mage] { NAMELIST=1 ID=0x0190 EQUIPITEM=0x1517 SHOPKEEPER SHOPLIST=MageShopping SHOPLIST=Extras } \
         [f_mage] { NAMELIST=2 ID=0x0191 EQUIPITEM=0x1517 EQUIPITEM=0x1516 SHOPKEEPER SHOPLIST=MageShopping SHOPLIST=Extras } \
         [mage] { GET=m_mage~f_mage } \
         [wolf] { NAME=a~wolf ID=0x00e1 STR=56~80 HPMAX=56~80 NPCAI=5 TOTAME=531 FOOD=wolf TACTICS=500 } \
         [RANDOMNAME~1] { Al } [RANDOMNAME~2] { Bea } \
         [NPCLIST~noOne] { ghost } [NPCLIST~wildThings] { wolf 2|NPCLIST=noOne }",
    ),
    (
        "dfndata/spawn/felucca/spawn_felucca_world_wild.dfn",
        "[REGIONSPAWN~7] { NPCLIST=wildThings NPCLIST=noOne MAXNPCS=4 ITEM=0x0f0c MAXITEMS=2 \
         X1=20 Y1=10 X2=10 Y2=30 MINTIME=5 MAXTIME=9 }",
    ),
    (
        "dfndata/regions/regions.dfn",
        "[REGION~1] { NAME=Camp MAGICDAMAGE=1 MARK=1 GATE=1 RECALL=1 X1=300 Y1=300 X2=309 Y2=399 } \
         [REGION~2] { NAME=Pit DUNGEON=1 MAGICDAMAGE=1 MARK=1 GATE=1 RECALL=0 X1=300 Y1=300 X2=399 Y2=399 }",
    ),
    (
        "dfndata/create/alchemy.dfn",
        "[SUBMENU~89] { MENU=90 } [MENUENTRY~90] { NAME=Potions SUBMENU=90 } [SUBMENU~90] { ITEM=1 } \
         [ITEM~1] { NAME=heal ID=0x0f0c RESOURCE=0x0eed~3 SKILL=0~151~650 ADDITEM=0x0f0c }",
    ),
    (
        "dfndata/newbie/newbie.dfn",
        "[DEFAULT~ALL] { PACKITEM=0x0f51,1,1 } [BESTSKILL~0] { EQUIPITEM=0x1517,0x21 }",
    ),
    ("dfndata/location/location.dfn", "[LOCATION~1] {~//~Well X=5 Y=6 Z=-7 }"),
    ("js/jse_fileassociations.scp", "[SCRIPT_LIST] { 5009=item/sword.js }"),
    ("js/jse_objectassociations.scp", "[ENVOKE] { 0x0f51=5009 }"),
];
