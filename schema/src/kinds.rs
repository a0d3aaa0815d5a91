//! The kinds of record, in one table.
//!
//! A row gives a kind its field of [`Pack`], its files, its JSON Schema, and its place in the
//! index, `show`, `diff` and the reference checks.

use std::fmt;
use std::str::FromStr;

use crate::model::*;
use crate::record::{ForKind, Place, UnwrittenDefaults, sealed};
use crate::{Address, Attachment, Manifest, Origin, Record, Stored, Value, did_you_mean};

macro_rules! kinds {
    ($(
        $(#[$doc:meta])*
        $list:ident: $kind:ident as $name:literal by $id:ident $(within $system:ident)?,
        $place:ident($path:literal), lists [$($column:ident)*] $(, resolved by $resolve:expr)?;
    )*) => {
        /// A content pack, as written: inheritance is not resolved.
        #[derive(Clone, Debug, Default)]
        pub struct Pack {
            /// Its name and format.
            pub manifest: Manifest,
            $($(#[$doc])* pub $list: Vec<$kind>,)*
            /// The Lua files under `scripts/`.
            pub scripts: Vec<Attachment>,
            /// The TOML files under `tests/`.
            pub scenarios: Vec<Attachment>,
            /// Records too broken to load. References to them are not reported again.
            pub(crate) unreadable: Vec<Address>,
        }

        /// A kind of record.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* $kind,)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// Its name in TOML and on the command line.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }

            /// The newtype name by which a reference tells the tree builder its kind.
            pub(crate) const fn marker(self) -> &'static str {
                match self { $(Self::$kind => concat!("$", $name),)* }
            }

            pub(crate) fn of_marker(marker: &str) -> Option<Self> {
                match marker.strip_prefix('$')? {
                    $($name => Some(Self::$kind),)*
                    _ => None,
                }
            }

            /// The field that holds a record's own id.
            pub const fn id_field(self) -> &'static str {
                match self { $(Self::$kind => stringify!($id),)* }
            }

            /// The fields that sum a record up in a listing, its id first.
            #[doc(hidden)]
            pub const fn columns(self) -> &'static [&'static str] {
                match self { $(Self::$kind => &[stringify!($id), $(stringify!($column)),*],)* }
            }

            /// The empty lists, zeros and switched-off flags that a pack leaves unwritten.
            #[doc(hidden)]
            pub fn defaults(self) -> Value {
                match self { $(Self::$kind => Value::Table($kind::unwritten_defaults()),)* }
            }

            pub(crate) const fn place(self) -> Place {
                match self { $(Self::$kind => Place::$place($path),)* }
            }

            pub(crate) fn dispatch<F: ForKind>(self, work: F) -> F::Output {
                match self { $(Self::$kind => work.run::<$kind>(),)* }
            }
        }

        impl Pack {
            /// The records of one kind, in order.
            pub fn records(&self, kind: Kind) -> Vec<&dyn Record> {
                match kind {
                    $(Kind::$kind => self.$list.iter().map(|record| record as &dyn Record).collect(),)*
                }
            }

            /// The record at a position among those of one kind.
            pub fn record(&self, kind: Kind, position: usize) -> Option<&dyn Record> {
                match kind { $(Kind::$kind => Some(self.$list.get(position)?),)* }
            }

            /// How many records of one kind it holds.
            pub fn count(&self, kind: Kind) -> usize {
                match kind { $(Kind::$kind => self.$list.len(),)* }
            }

            /// The records of a kind in order, with inheritance resolved and with what their
            /// fields imply: what `show` prints and `diff` compares.
            pub fn resolved(&self, kind: Kind) -> Vec<Value> {
                match kind {
                    $(Kind::$kind => kinds!(@resolved self.$list $(, $resolve)?),)*
                }
            }

            /// Keeps the records for which `keep` is true, asking in order.
            pub fn retain(&mut self, mut keep: impl FnMut(&dyn Record) -> bool) {
                $(self.$list.retain(|record| keep(record));)*
            }

            /// An empty pack with room for one record of each kind that is given.
            pub(crate) fn with_room_for(kinds: impl Iterator<Item = Kind>) -> Self {
                let mut counts = [0; Kind::ALL.len()];
                kinds.for_each(|kind| counts[kind as usize] += 1);
                Self { $($list: Vec::with_capacity(counts[Kind::$kind as usize]),)* ..Self::default() }
            }

            /// Moves every record, script and scenario of `other` to the end of this pack.
            pub fn append(&mut self, mut other: Self) {
                $(append(&mut self.$list, other.$list);)*
                self.scripts.append(&mut other.scripts);
                self.scenarios.append(&mut other.scenarios);
                self.unreadable.append(&mut other.unreadable);
            }
        }

        $(
            impl sealed::Sealed for $kind {}

            impl Record for $kind {
                fn kind(&self) -> Kind { Kind::$kind }
                fn id(&self) -> &str { &self.$id }
                fn system(&self) -> Option<&str> { None $(.or(Some(self.$system.as_str())))? }
                fn origin(&self) -> &Origin { &self.origin }
                fn to_value(&self) -> Value { Value::of(self) }
            }

            impl Stored for $kind {
                const KIND: Kind = Kind::$kind;

                fn all(pack: &Pack) -> &[Self] { &pack.$list }
                fn all_mut(pack: &mut Pack) -> &mut Vec<Self> { &mut pack.$list }
                fn origin_mut(&mut self) -> &mut Origin { &mut self.origin }
            }
        )*
    };
    (@resolved $pack:ident.$list:ident) => { $pack.$list.iter().map(Record::to_value).collect() };
    (@resolved $pack:ident.$list:ident, $resolve:expr) => {
        $resolve($pack).into_iter().map(|record| Value::of(&record)).collect()
    };
}

kinds! {
    /// The magic systems that spells belong to.
    systems: System as "system" by name, Folder("data/systems"), lists [title rules];
    /// The spells of every system.
    spells: Spell as "spell" by key within system, File("data/spells.toml"),
        lists [name system school circle level mana mantra classes],
        resolved by Pack::spells_in_force;
    /// Look-up and roll tables.
    tables: Table as "table" by id, Folder("data/tables"), lists [title source];
    /// Creature and NPC templates.
    mobiles: Mobile as "mobile" by id, Folder("templates/mobiles"),
        lists [name hits damage karma spell_circles], resolved by Pack::mobiles_in_force;
    /// Item templates.
    items: Item as "item" by id, Folder("templates/items"),
        lists [name item_id weight buy_price], resolved by resolve_templates::<Item>;
    /// Weighted draws of items.
    loots: Loot as "loot" by id, Folder("templates/loots"), lists [source];
    /// Weighted draws of mobiles.
    npc_lists: NpcList as "npc_list" by id, Folder("templates/npc_lists"), lists [source];
    /// What vendors buy and sell.
    shops: Shop as "shop" by id, Folder("templates/shops"), lists [source];
    /// Lists of names.
    name_lists: NameList as "names" by id, File("data/names.toml"), lists [source];
    /// Lists of hues.
    hue_lists: HueList as "hue_list" by id, File("data/hues.toml"), lists [source];
    /// What creatures eat.
    food_lists: FoodList as "food_list" by id, File("data/foods.toml"), lists [source];
    /// What corpses yield.
    carves: Carve as "carve" by id, File("data/carving.toml"), lists [source];
    /// The movement, sounds and animations of bodies.
    bodies: Body as "body" by id, File("data/bodies.toml"), lists [source];
    /// Where creatures and items appear.
    spawns: Spawn as "spawn" by id, Folder("templates/spawns"),
        lists [name world area mobiles npc_lists items item_lists max_npcs max_items minutes],
        resolved by Pack::spawns_in_force;
    /// Named parts of the world, with their rules.
    regions: Region as "region" by id, Folder("data/regions"),
        lists [name world guarded mark gate recall teleport magic_damage],
        resolved by Pack::regions_in_force;
    /// Areas and spots that a server sets aside, such as jail cells.
    zones: Zone as "zone" by id, File("data/zones.toml"), lists [source];
    /// The music of regions.
    music_lists: MusicList as "music_list" by id, File("data/music.toml"), lists [tracks];
    /// The size of each world.
    maps: WorldMap as "map" by id, File("data/maps.toml"), lists [name width height];
    /// Named places to travel to.
    locations: Location as "location" by id, File("data/locations.toml"),
        lists [name category world location];
    /// What can be crafted.
    recipes: Recipe as "recipe" by id, Folder("data/crafts"), lists [name makes skills spell],
        resolved by Pack::recipes_in_force;
    /// Interchangeable crafting materials.
    resources: Resource as "resource" by id, File("data/resources.toml"), lists [graphics items];
    /// The pages of the crafting menus.
    craft_menus: CraftMenu as "craft_menu" by id, Folder("data/craft_menus"),
        lists [recipes links];
    /// The buttons that lead from one crafting menu to another.
    craft_links: CraftLink as "craft_link" by id, Folder("data/craft_links"), lists [name opens];
    /// What can be mined.
    ores: Ore as "ore" by id, File("data/ores.toml"), lists [name hue min_skill weight];
    /// What new characters are given.
    starting_items: StartingItems as "starting_items" by id, File("data/starting_items.toml"),
        lists [common skill race gender];
    /// Races and their bonuses.
    races: Race as "race" by id, File("data/races.toml"), lists [name playable enemies allies],
        resolved by Pack::races_in_force;
    /// What races may or may not wear.
    equip_lists: EquipList as "equip_list" by id, File("data/equip_lists.toml"), lists [graphics];
    /// How skills and stats are gained.
    skills: SkillRules as "skill" by id, File("data/skills.toml"), lists [name stat_weights delay];
    /// The scripts that a server has registered, and the items that they run on.
    server_scripts: ServerScript as "server_script" by id, File("data/server_scripts.toml"),
        lists [path role];
    /// Source sections that are kept but not understood.
    sections: Section as "section" by id, Folder("data/legacy"), lists [source];
}

/// Takes over the memory of `more` where that saves a copy.
fn append<T>(list: &mut Vec<T>, mut more: Vec<T>) {
    if list.is_empty() && list.capacity() < more.len() {
        *list = more;
    } else {
        list.append(&mut more);
    }
}

// These are not declared with `record!`. Their defaults depend on other fields or on their bases.
impl UnwrittenDefaults for System {}
impl UnwrittenDefaults for Spell {}
impl UnwrittenDefaults for Table {}
impl UnwrittenDefaults for Mobile {}
impl UnwrittenDefaults for Item {}

impl Kind {
    /// Whether its records can inherit from one another.
    pub fn inherits(self) -> bool {
        matches!(self, Self::Mobile | Self::Item | Self::Spawn | Self::Race)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a kind's name, in the singular or the plural.
impl FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let word = text.to_lowercase().replace('-', "_").replace("ies", "y");
        let names = || Self::ALL.iter().map(|kind| kind.name());
        let named = |kind: &&Self| kind.name().trim_end_matches('s') == word.trim_end_matches('s');
        Self::ALL.iter().find(named).copied().ok_or_else(|| {
            did_you_mean(text, names()).unwrap_or_else(|| {
                format!("the kinds are {}", names().collect::<Vec<_>>().join(", "))
            })
        })
    }
}
