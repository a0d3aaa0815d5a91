//! Where a root keeps each kind of record.

/// A kind of record in a root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum RootKind {
    Spell,
    Names,
    Item,
    Loot,
    Mobile,
    NpcList,
    Spawn,
    Region,
    Resource,
    Craft,
    StartingSet,
    Shop,
    Taming,
    PetFood,
    Location,
}

/// Each kind's file, or its folder with a `/` at the end, and the name of its `[[table]]`. A craft
/// is a whole file, so it has no table. The rows are in the order of the enum.
const LAYOUT: [(RootKind, &str, Option<&str>); 15] = [
    (RootKind::Spell, "data/spells.toml", Some("spell")),
    (RootKind::Names, "data/names.toml", Some("names")),
    (RootKind::Item, "templates/items/", Some("item")),
    (RootKind::Loot, "templates/loots/", Some("loot")),
    (RootKind::Mobile, "templates/mobiles/", Some("mobile")),
    (RootKind::NpcList, "templates/npc_lists/", Some("npc_list")),
    (RootKind::Spawn, "templates/spawns/", Some("spawn")),
    (RootKind::Region, "data/regions/", Some("region")),
    (RootKind::Resource, "data/crafts/resources.toml", Some("resource")),
    (RootKind::Craft, "data/crafts/", None),
    (RootKind::StartingSet, "data/starting_items.toml", Some("set")),
    (RootKind::Shop, "templates/shops/", Some("shop")),
    (RootKind::Taming, "data/taming.toml", Some("creature")),
    (RootKind::PetFood, "data/pet_food.toml", Some("food")),
    (RootKind::Location, "data/locations.toml", Some("location")),
];

impl RootKind {
    /// Its file, or its folder with a `/` at the end.
    pub(super) fn place(self) -> &'static str {
        LAYOUT[self as usize].1
    }

    /// The name of the array of tables that holds its records.
    pub(super) fn table(self) -> Option<&'static str> {
        LAYOUT[self as usize].2
    }

    pub(super) fn of_table(name: &str) -> Option<Self> {
        LAYOUT.iter().find(|(.., table)| *table == Some(name)).map(|(kind, ..)| *kind)
    }

    /// The kind that a root keeps at a path, and the path below that kind's folder without `.toml`.
    pub(super) fn of_path(name: &str) -> Option<(Self, &str)> {
        let stem = name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("toml"))?.0;
        LAYOUT.iter().find_map(|&(kind, place, _)| {
            let is_there = name.get(..place.len())?.eq_ignore_ascii_case(place);
            let below = stem.get(place.len()..).unwrap_or_default();
            // Only the loaders of templates look in subfolders.
            let is_loaded = place.starts_with("templates/") || !below.contains('/');
            (is_there && is_loaded).then_some((kind, below))
        })
    }

    /// The path of the file `name` in its folder, or of its one file.
    pub(super) fn path(self, name: &str) -> String {
        match self.place() {
            folder if folder.ends_with('/') => format!("{folder}{name}.toml"),
            file => file.into(),
        }
    }
}
