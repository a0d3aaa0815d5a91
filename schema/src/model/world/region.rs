//! Named parts of the world, and which of them applies at a point.

use std::collections::BTreeSet;

use foldhash::HashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::optional_fields;
use crate::record::record;
use crate::{Facet, Id, NpcList, Number, Ore, Pack, Race, Range, Rectangle, ServerScript, slug};

record! {
    /// A part of the world with its own rules. Where regions overlap, the one with the lowest
    /// number applies, and nothing is inherited from the others.
    Region {
        /// Its number, if that is not its id. With neither, it comes before all that have one.
        number: Option<u16>,
        /// What players are told on entering it.
        name: Option<String>,
        /// Its world.
        world: Facet,
        /// Its instance of that world.
        instance: u16,
        /// What it covers. A reversed area covers nothing.
        areas: Vec<Rectangle>,
        /// The region that it lies in. This makes it a sub-region, which changes only the music.
        parent: Option<Id<Region>>,
        /// Whether it never applies.
        disabled: bool,
        /// Whether guards answer calls.
        guarded: bool,
        /// The list that its guards are drawn from. Unset: `guard`.
        guard_list: Option<Id<NpcList>>,
        /// Whose protection players are told that they are under.
        guard_owner: Option<String>,
        /// Whether Mark works.
        mark: bool,
        /// Whether Gate Travel works.
        gate: bool,
        /// Whether Recall works.
        recall: bool,
        /// Whether Teleport works. Unset: it does.
        teleport: Option<bool>,
        /// Whether harmful spells work.
        magic_damage: bool,
        /// Whether all combat and hostile magic is forbidden.
        safe_zone: bool,
        /// Whether it has a dungeon's light and allows no houses.
        dungeon: bool,
        /// Whether houses may be built, unless it is guarded.
        housing: bool,
        /// Whether travellers ask to be escorted to it.
        escorts: bool,
        /// Its music.
        music: Option<Id<MusicList>>,
        /// The number of its weather. Unset: none.
        weather: Option<u8>,
        /// Its season. Unset: spring.
        season: Option<Season>,
        /// The race whose town it is.
        race: Option<Id<Race>>,
        /// The numbers of the server's scripts that are attached to it.
        #[serde(serialize_with = "crate::value::numbered::<ServerScript, _, _>")]
        scripts: BTreeSet<u16>,
        /// The ores that can be mined. Empty: all.
        ores: Vec<OreChance>,
        /// The percent chance that mining gives five ore. Unset: 80.
        big_ore_chance: Option<u8>,
        /// How prices differ here.
        goods: Vec<TradeGood>,
    }
}

optional_fields! {
    /// An ore of a region.
    OreChance {
        /// The ore.
        ore: Id<Ore>,
        /// Its share of the draw. Unset: the ore's own.
        weight: Option<u32>,
    }
}

optional_fields! {
    /// How a region prices one class of goods.
    TradeGood {
        /// The class, as items number it.
        good: i32,
        /// The percent by which the price of buying changes.
        buy_percent: Option<Number>,
        /// The percent by which the price of selling changes.
        sell_percent: Option<Number>,
        /// The range of an item's random price rate.
        random_value: Option<Range>,
    }
}

/// How the land looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Season {
    /// In flower.
    Spring,
    /// Green.
    Summer,
    /// In autumn colours.
    #[serde(alias = "fall")]
    Autumn,
    /// Under snow.
    Winter,
    /// Dead.
    Desolation,
}

record! {
    /// Music of which one track is drawn.
    MusicList {
        /// The client's numbers of the tracks.
        tracks: Vec<i16>,
    }
}

impl Region {
    /// The number of the region that applies wherever no other does, in every world.
    pub const WILDERNESS: u16 = 255;

    /// Its `number`, or else its id if that is a number.
    #[doc(hidden)]
    pub fn effective_number(&self) -> Option<u16> {
        self.number.or_else(|| self.id.parse().ok())
    }

    /// Whether Teleport works.
    pub fn allows_teleport(&self) -> bool {
        self.teleport != Some(false)
    }

    /// Whether one of its areas holds a tile.
    pub fn contains(&self, x: i32, y: i32) -> bool {
        self.areas.iter().any(|area| area.contains(x, y))
    }
}

impl Pack {
    /// The regions in order, with `teleport` always set.
    pub(crate) fn regions_in_force(&self) -> Vec<Region> {
        let complete =
            |region: &Region| Region { teleport: Some(region.allows_teleport()), ..region.clone() };
        self.regions.iter().map(complete).collect()
    }
}

/// A pack's regions, arranged to find the one that applies at a point.
pub struct Regions<'a> {
    all: &'a [Region],
    /// The enabled regions of each world and instance, in the order that they are tried.
    by_world: HashMap<(Facet, u16), Vec<&'a Region>>,
    wilderness: Option<&'a Region>,
}

impl<'a> Regions<'a> {
    /// Arranges `&pack.regions`.
    pub fn new(all: &'a [Region]) -> Self {
        let mut enabled: Vec<_> = all.iter().filter(|region| !region.disabled).collect();
        enabled.sort_by_cached_key(|region| region.effective_number());
        let mut by_world: HashMap<_, Vec<_>> = HashMap::default();
        for region in enabled {
            by_world.entry((region.world, region.instance)).or_default().push(region);
        }
        let wilderness = all.iter().find(|it| it.effective_number() == Some(Region::WILDERNESS));
        Self { all, by_world, wilderness }
    }

    /// The enabled regions of one instance of a world, in the order that they are tried.
    pub fn in_world(&self, world: Facet, instance: u16) -> &[&'a Region] {
        self.by_world.get(&(world, instance)).map_or(&[], Vec::as_slice)
    }

    /// The region whose rules apply to someone on a tile: the first that holds it and is no
    /// sub-region, or else the wilderness.
    pub fn at(&self, world: Facet, instance: u16, x: i32, y: i32) -> Option<&'a Region> {
        let mut regions = self.in_world(world, instance).iter().copied();
        regions.find(|region| region.parent.is_none() && region.contains(x, y)).or(self.wilderness)
    }

    /// The region that a user means: by id, else by its whole name, else by the last words of its
    /// name, so that `britain` finds "the town of Britain". Of several, the first is taken.
    pub fn named(&self, name: &str) -> Option<&'a Region> {
        let wanted = slug(name);
        let ending = format!("_{wanted}");
        let names = || self.all.iter().filter_map(|it| Some((it, slug(it.name.as_deref()?))));
        let by_name = || {
            let whole = names().find(|(_, name)| *name == wanted);
            whole.or_else(|| names().find(|(_, name)| name.ends_with(&ending)))
        };
        self.all.iter().find(|region| region.id == name).or_else(|| Some(by_name()?.0))
    }
}
