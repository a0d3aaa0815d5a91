//! Creatures, items, crafts, regions and maps.

use std::fmt::Write;

use scraper::{Html, Selector};

use super::links::{assert_whole, attributes, select};
use super::shard::{blocks, small_shard};
use super::{page, small_pack};
use crate::support::{Folder, files_in};

fn built_shard() -> Folder {
    let folder = small_shard();
    folder.run(&["docs", "shard", "-o", "site"]).exits(0);
    folder
}

/// The text of what matches `selector` in the section with this heading.
pub(super) fn under(page: &Html, heading: &str, selector: &str) -> Vec<String> {
    let [sections, h2, inner] = ["section", "h2", selector].map(|it| Selector::parse(it).unwrap());
    let is_it =
        |section: &scraper::ElementRef<'_>| section.select(&h2).any(|it| it.text().eq([heading]));
    let found = page.select(&sections).filter(is_it).flat_map(|section| section.select(&inner));
    found.map(|it| it.text().collect::<String>().trim().into()).collect()
}

fn listed(folder: &Folder, part: &str) -> Vec<String> {
    select(&page(folder, &format!("site/{part}/index.html")), "td:first-child > a")
}

#[test]
fn bases_and_other_eras_get_no_page_and_no_id_stands_in_for_a_name() {
    let folder = built_shard();
    assert_whole(&folder.path("site"));
    assert_eq!(
        listed(&folder, "bestiary"),
        [
            "Ancient lich",
            "Dragon (gray)",
            "Dragon (red)",
            "Ratman mage",
            "Smith",
            "Zorgath",
            "Zorgath (core)",
            "Zorgath (enraged)"
        ]
    );
    // The shard's era is the default one.
    assert!(
        select(&page(&folder, "site/bestiary/ratmanmage.html"), ".facts div")
            .contains(&"Fame2".into())
    );
    for (path, bytes) in files_in(&folder.path("site")) {
        let text = String::from_utf8_lossy(&bytes).to_lowercase() + &path;
        for id in ["lowlevelscrolls", "_t2a", "_lbr", "base_", ">ancientlich", "lamp post", ".dfn"]
        {
            assert!(!text.contains(id), "{path} has {id}");
        }
    }
}

#[test]
fn an_item_says_who_drops_and_sells_it_what_it_is_made_from_and_what_it_makes() {
    let folder = built_shard();
    let mut items = listed(&folder, "items");
    items.retain(|name| !name.ends_with(" scroll"));
    assert_eq!(items, ["Bone", "Dagger", "Doomfang", "Iron ingot", "Mushroom", "Ruby"]);
    let [dagger, ingot, bone, mushroom] = ["dagger", "ingot", "bone", "mushroom"]
        .map(|id| page(&folder, &format!("site/items/{id}.html")));
    assert_eq!(under(&dagger, "Sold by", "li"), ["Smith 30 gp"]);
    assert_eq!(under(&dagger, "Crafted from", "td"), ["Blacksmithy", "10–60", "3 iron ingot"]);
    assert_eq!(under(&ingot, "Sold by", "li"), ["Smith 8 gp"]);
    assert_eq!(under(&ingot, "Used in", "li"), ["Dagger", "Doomfang"]);
    assert_eq!(under(&bone, "Carved from", "li"), ["Ancient lich"]);
    assert_eq!(under(&mushroom, "Where it spawns", "li"), ["Felucca: The wilderness"]);
    let craft = page(&folder, "site/crafts/blacksmithy.html");
    assert_eq!(
        attributes(&craft, "td:first-child a", "href"),
        ["../items/dagger.html", "../items/doomfang.html"]
    );
}

#[test]
fn loot_odds_are_the_servers() {
    // UOX3 picks by weight, then evenly among that line and the later ones of its weight. So one draw
    // gives a ruby at 1/8 and a bone at 3/8, and the lich draws twice.
    let folder = built_shard();
    let lich = page(&folder, "site/bestiary/ancientlich.html");
    assert_eq!(under(&lich, "Loot", "li"), ["Bone 60.9%", "Ruby 23.4%"]);
    assert_eq!(
        under(&page(&folder, "site/items/bone.html"), "Dropped by", "li"),
        ["Ancient lich 60.9%"]
    );
}

#[test]
fn a_creatures_spells_are_the_servers() {
    // SPATTACK=1 rolls tiers 1 and 2, so Harm is in reach and Fireball is not. No NPC casts Weaken.
    let mage = page(&built_shard(), "site/bestiary/ratmanmage.html");
    assert_eq!(under(&mage, "Spells", "li"), ["Clumsy", "Heal", "Harm"]);
}

#[test]
fn a_creature_that_needs_more_taming_than_a_player_has_is_not_tameable() {
    let folder = built_shard();
    let [smith, dragon] =
        ["smith", "reddragon"].map(|id| page(&folder, &format!("site/bestiary/{id}.html")));
    assert_eq!(select(&smith, ".tags li"), ["vendor"]);
    assert!(!select(&smith, "dt").contains(&"Taming".into()));
    assert_eq!(select(&dragon, ".tags li"), ["tameable"]);
}

#[test]
fn a_region_says_what_lives_there_and_which_magic_works() {
    let folder = built_shard();
    let [town, crypt] = ["1", "2"].map(|id| page(&folder, &format!("site/regions/{id}.html")));
    let allowed =
        |page| under(page, "Magic", "dd").iter().map(|it| it == "Allowed").collect::<Vec<_>>();
    assert_eq!(
        under(&town, "Magic", "dt"),
        ["Mark", "Recall", "Gate Travel", "Teleport", "Harmful spells"]
    );
    assert_eq!(allowed(&town), [true, true, false, true, false]);
    assert_eq!(allowed(&crypt), [false, false, false, false, true]);
    // The town's spawn of dragons has no maximum, so the server makes none.
    assert_eq!(select(&town, ".names li"), ["Smith"]);
    assert_eq!(
        under(&crypt, "What lives here", "li"),
        ["Ancient lich", "Dragon (gray)", "Dragon (red)", "Zorgath"]
    );
    let mage = page(&folder, "site/bestiary/ratmanmage.html");
    assert_eq!(
        under(&mage, "Where it spawns", "li"),
        ["Felucca: The wilderness, Vault of Whispers"]
    );
}

#[test]
fn a_map_links_to_regions_and_creatures_and_they_link_back() {
    let folder = built_shard();
    let map = page(&folder, "site/maps/felucca.html");
    assert_eq!(attributes(&map, "#regions-2", "href"), ["../regions/2.html"]);
    assert_eq!(attributes(&map, "#regions-2 path", "d"), ["M400 100h101v101h-101z"]);
    assert_eq!(attributes(&map, "svg [href$='/smith.html'] path", "d"), ["M150 150h11v11h-11z"]);
    let crypt = page(&folder, "site/regions/2.html");
    assert_eq!(attributes(&crypt, "figcaption a", "href"), ["../maps/felucca.html#regions-2"]);
    let smith = page(&folder, "site/bestiary/smith.html");
    assert_eq!(
        attributes(&smith, "svg [href='../maps/felucca.html'] path", "d"),
        ["M150 150h11v11h-11z"]
    );

    folder.run(&["docs", "shard", "-o", "book", "--format", "markdown"]).exits(0);
    assert_whole(&folder.path("book"));
    assert_eq!(
        attributes(&page(&folder, "book/maps/felucca.md"), "img", "src"),
        ["../maps/felucca.svg"]
    );
}

#[test]
fn source_paths_appear_only_when_asked_for() {
    let folder = built_shard();
    let source = || select(&page(&folder, "site/bestiary/ancientlich.html"), ".source");
    assert_eq!(source(), [""; 0]);
    folder.run(&["docs", "shard", "-o", "site", "--sources"]).exits(0);
    assert_eq!(source(), ["From ancientlich in dfndata/npc/all.dfn"]);
    folder.write("spellwright.toml", "[[source]]\npath = \"shard\"\n[docs]\nsources = true\n");
    folder.run(&["docs", ".", "-o", "site"]).exits(0);
    assert_eq!(source().len(), 1);
}

#[test]
fn the_filters_of_show_choose_the_spells_and_their_cards() {
    let list = "Name,Level,School,Classes\nGust,2,air,\"druid, wizard\"\nWard,1,force,wizard\nBless,1,life,cleric\n";
    let folder = Folder::with(&[("spells.csv", list)]);
    let filters: [(&[&str], &[&str]); 3] = [
        (&["--class", "Wizard"], &["Gust", "Ward"]),
        (&["--class", "wizard", "--level", "1"], &["Ward"]),
        (&["--where", "school == \"life\""], &["Bless"]),
    ];
    for (filter, spells) in filters {
        folder.run(&[&["docs", "spells.csv", "-o", "site"], filter].concat()).exits(0);
        assert_whole(&folder.path("site"));
        assert_eq!(listed(&folder, "spells"), spells);
        assert_eq!(select(&page(&folder, "site/spells/cards.html"), "[data-rows] h2 a"), spells);
    }
    folder
        .run(&["docs", "spells.csv", "-o", "site", "--class", "wizzard"])
        .exits(2)
        .says("no spell passes");
    folder
        .run(&["docs", "spells.csv", "-o", "site", "--where", "levle > 1"])
        .exits(2)
        .says("level");
}

#[test]
fn a_long_chain_of_lists_gives_each_item_its_chance() {
    const DEPTH: usize = 30;
    let (mut loots, mut items) = (String::new(), String::new());
    for at in 0..DEPTH {
        let next = if at + 1 < DEPTH {
            format!("loot_template_id = \"l{}\"", at + 1)
        } else {
            String::new()
        };
        writeln!(
            loots,
            "[[loot]]\nid = \"l{at}\"\nentries = [{{ item_id = \"i{at}\" }}, {{ {next} }}]"
        )
        .unwrap();
        writeln!(items, "[[item]]\nid = \"i{at}\"\nname = \"Bead {at}\"\nitem_id = 1").unwrap();
    }
    let folder = small_pack();
    folder.write("pack/templates/loots/chain.toml", loots);
    folder.write("pack/templates/items/chain.toml", items);
    folder.write(
        "pack/templates/mobiles/chain.toml",
        "[[mobile]]\nid = \"crow\"\nname = \"a crow\"\nbody = 5\nloot = [\"l0\"]",
    );
    folder.run(&["docs", "pack", "-o", "site"]).exits(0);
    let loot = under(&page(&folder, "site/bestiary/crow.html"), "Loot", "li");
    assert_eq!(loot[..3], ["Bead 0 50%", "Bead 1 25%", "Bead 2 12.5%"]);
    assert_eq!(loot.last().unwrap(), "Bead 29 under 0.01%");
}

#[test]
fn the_last_of_a_long_line_of_heirs_has_the_loot_of_them_all() {
    let heir = |at: usize| {
        let base = if at == 0 { "orc".into() } else { format!("heir{}", at - 1) };
        format!("[[mobile]]\nid = \"heir{at}\"\nbase_id = \"{base}\"\nloot = [\"rare\"]\n")
    };
    let folder = small_pack();
    folder.write("pack/templates/mobiles/heirs.toml", (0..200).map(heir).collect::<String>());
    folder.write(
        "pack/templates/loots/rare.toml",
        "[[loot]]\nid = \"rare\"\nentries = [{ weight = 99 }, { item_id = \"black_pearl\" }]",
    );
    folder.run(&["docs", "pack", "-o", "site"]).exits(0);
    // 1 - 0.99²⁰⁰.
    let last = page(&folder, "site/bestiary/heir199.html");
    assert_eq!(under(&last, "Loot", "li"), ["Black pearl 86.6%"]);
}

/// The small shard's site, with more blocks in some folders of `dfndata`.
fn built_with(more: &[(&str, &str)]) -> Folder {
    let folder = small_shard();
    for (path, lines) in more {
        folder.write(&format!("shard/dfndata/{path}/more.dfn"), blocks(lines));
    }
    folder.run(&["docs", "shard", "-o", "site"]).exits(0);
    assert_whole(&folder.path("site"));
    folder
}

#[test]
fn what_a_creature_wears_can_be_got_but_for_hair_and_newbied_items() {
    let npcs = "
        [m_witch] NAME=a witch; ID=0x190; STR=50; EQUIPITEM=hat; EQUIPITEM=buns
        [f_witch] NAME=a witch; ID=0x191; STR=50; EQUIPITEM=tools";
    let items = "
        [hat] NAME=mossy hat; ID=0x1718
        [buns] NAME=buns; ID=0x2046; MOVABLE=2
        [staff] NAME=staff; ID=0xE89
        [broom] NAME=broom; ID=0xE8A; NEWBIE
        [tools] ITEMLIST=9
        [ITEMLIST 9] staff; broom";
    let folder = built_with(&[("npc", npcs), ("items", items)]);
    let witch = page(&folder, "site/bestiary/m_witch.html");
    assert_eq!(under(&witch, "May wear", "li"), ["Mossy hat", "Staff"]);
    assert_eq!(under(&page(&folder, "site/items/staff.html"), "Worn by", "li"), ["Witch"]);
}

#[test]
fn a_chest_that_restocks_itself_gives_every_line_of_its_list() {
    let items = "
        [chest] NAME=sunken chest; ID=0xE40; TYPE=63; MOVABLE=2; SPAWNOBJLIST=Hoard
        [pearl] NAME=pearl; ID=0x3196
        [ITEMLIST hoard] pearl,3; LOOTLIST=lowlevelscrolls,6";
    let spawn = "[REGIONSPAWN 9] ITEM=chest; MAXITEMS=1; X1=410; Y1=110; X2=420; Y2=120";
    let folder = built_with(&[("items", items), ("spawn", spawn)]);
    let [chest, pearl] =
        ["chest", "pearl"].map(|id| page(&folder, &format!("site/items/{id}.html")));
    assert_eq!(under(&chest, "Is restocked with", "li"), ["Bone", "Pearl", "Ruby"]);
    assert!(under(&chest, "Where it spawns", "li").concat().contains("Crypt"));
    assert_eq!(under(&pearl, "In these chests", "li"), ["Sunken chest"]);
}

#[test]
fn namesakes_are_told_apart_by_what_a_player_can_see() {
    let items = "
        [0x0F0A] NAME=green potion; NAME2=lesser poison; ID=0xF0A; VALUE=30 15
        [0x0F0A-b] NAME=green potion; NAME2=deadly poison; ID=0xF0A; VALUE=60 30
        [0x0B34] NAME=table; ID=0xB34; VALUE=15 7
        [0x0B7C] NAME=table; ID=0xB7C; VALUE=10 5
        [0x09C9] NAME=ham; ID=0x9C9; WEIGHT=200
        [0x09C9-b] NAME=ham; ID=0x9C9; VALUE=24 12
        [magic_wand_3] ID=0xDF2
        [LOOTLIST odds] 0x0F0A; 0x0F0A-b; 0x0B34; 0x0B7C; 0x09C9; 0x09C9-b; magic_wand_3";
    let npc = "[imp] NAME=an imp; ID=0x4A; STR=50; BACKPACK; LOOT=odds";
    let folder = built_with(&[("items", items), ("npc", npc)]);
    let mut loot = under(&page(&folder, "site/bestiary/imp.html"), "Loot", "li a");
    loot.sort();
    let potions = ["Green potion (deadly poison)", "Green potion (lesser poison)"];
    assert_eq!(loot[..2], potions);
    assert_eq!(loot[2..], ["Ham", "Magic wand (type 3)", "Table (10 gp)", "Table (15 gp)"]);
}

#[test]
fn everyday_magic_says_how_it_is_used_and_from_how_far() {
    let folder = super::figures::preset_site("everyday");
    let [potion, healer] = ["greater_heal_potion", "healer_resurrection"]
        .map(|key| page(&folder, &format!("site/spells/everyday/{key}.html")));
    assert_eq!(
        select(&potion, ".facts div"),
        ["UsedAs an item, which is used up", "Reach2 tiles", "Cooldown11 s"]
    );
    assert_eq!(under(&potion, "It can be used when", "li")[0], "The caster has a free hand.");
    assert!(select(&potion, ".sliders").is_empty(), "no skill changes a potion");
    assert_eq!(
        select(&healer, ".facts div")[..3],
        ["UsedBy a creature", "Reach4 tiles", "Accept within8 tiles"]
    );
}

#[test]
fn the_paths_in_a_mud_spells_form_appear_only_when_asked_for() {
    let spell = "[[spell]]\nkey = \"glow\"\nsystem = \"mud\"\n\
                 text = \"Object: /d/Vale/glow.c\\n  /d/Vale/book.c\\nCost: 10 / 2\"";
    let folder = Folder::with(&[
        ("pack/pack.toml", "format = 1"),
        ("pack/data/systems/mud.toml", "rules = \"cdlib\""),
        ("pack/data/spells.toml", spell),
    ]);
    let form = |options: &[&str]| {
        folder.run(&[&["docs", "pack", "-o", "site"], options].concat()).exits(0);
        select(&page(&folder, "site/spells/mud/glow.html"), "pre").concat()
    };
    assert_eq!(form(&[]), "Cost: 10 / 2");
    assert!(form(&["--sources"]).contains("/d/Vale/book.c"));
}

#[test]
fn a_material_of_a_hue_that_no_item_has_is_named_by_its_graphic() {
    let recipe = "[ITEM 9] NAME=ruby; ID=0xF13; RESOURCE=0xF7E 2 0x96; SKILL=7 0 500; ADDITEM=ruby";
    let ruby = page(&built_with(&[("create", recipe)]), "site/items/ruby.html");
    assert!(under(&ruby, "Crafted from", "td").contains(&"2 bone (hue 150)".into()));
}

#[test]
fn a_summary_keeps_its_paragraphs_apart() {
    let csv = "Name,Level,School,Description\nWard,1,force,\"A shield\n\nIt lasts.\"\n";
    let folder = Folder::with(&[("list.csv", csv)]);
    folder.run(&["docs", "list.csv", "-o", "site"]).exits(0);
    assert!(folder.read("site/spells/index.html").contains("A shield. It lasts."));
}
