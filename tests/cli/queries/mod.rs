//! `show`'s filters, and `refs`.

mod patch;
mod refs;
mod select;

use crate::support::Folder;

const WORLD: &str = r#"
item = [
  { id = "sword", name = "long sword", weight = 6, buy_price = 60, legacy = { RESTOCK = "10" } },
  { id = "sword_east", base_id = "sword", item_id = 0x0F61 },
  { id = "blade", base_id = "sword" },
  { id = "ingot", name = "=ingot", weight = 0.25, buy_price = 9 },
  { id = "pebble" },
]
loot = [
  { id = "weapons", entries = [{ item_id = "blade" }, { loot_template_id = "arms" }] },
  { id = "arms", entries = [{ item_id = "sword" }] },
]
shop = [{ id = "smithy", sells = ["sword"], buys = ["sword", "ingot"] }]
npc_list = [{ id = "undead", entries = [{ mobile_id = "lich" }] }]
spawn = [{ id = "7", name = "Crypt", area = [0, 0, 9, 9], npc_lists = ["undead"], max_npcs = 1 }]
recipe = [{ id = "1", name = "sword", makes = "sword", resources = [{ item = "ingot", amount = 12 }] }]

[[mobile]]
id = "lich"
name = "a lich"
body = 0x18
strength = "100..120"
karma = -8000
gold = 100
skills = { magery = "70..80.5" }
loot = ["weapons"]

[[mobile]]
id = "lich_lord"
base_id = "lich"
name = "a Lich Lord"
strength = "900..1100"
gold = 50
loot = ["arms"]

[[mobile]]
id = "old_lich"
base_id = "lich"
strength = 90

[[mobile]]
id = "smith"
body = 0x190
strength = 115
karma = 500
shops = ["smithy"]
equipment = [{ items = "sword" }]
"#;

fn world() -> Folder {
    Folder::with(&[("pack/pack.toml", "format = 2\n"), ("pack/templates/world.toml", WORLD)])
}
