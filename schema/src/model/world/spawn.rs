//! Where creatures and items appear.

use super::base_chain::{self, SingleBase, inherit_fields};
use crate::record::record;
use crate::{Era, Facet, Id, Item, Loot, Mobile, NpcList, Pack, Point, Range, Rectangle};

record! {
    /// An area that is kept stocked with creatures or items.
    Spawn {
        /// The spawn that it starts from. It takes all but that one's `eras` and what it spawns,
        /// and adds to its `exclude` and spots. The base still spawns on its own.
        base_id: Option<Id<Spawn>>,
        /// A label for people.
        name: Option<String>,
        /// The eras in which it exists. Empty: all.
        eras: Vec<Era>,
        /// Its world. Unset: 0.
        world: Option<Facet>,
        /// Its instance of that world. Unset: 0.
        instance: Option<u16>,
        /// Where things appear and its creatures wander. Reversed corners still spawn.
        area: Option<Rectangle>,
        /// Holes in the area.
        exclude: Vec<Rectangle>,
        /// The creatures that it draws from, together with the entries of `npc_lists`.
        mobiles: Vec<Id<Mobile>>,
        /// The weight in that draw of each of `mobiles`, by position. Those past its end weigh 1.
        mobile_weights: Vec<u32>,
        /// Lists whose entries join that draw.
        npc_lists: Vec<Id<NpcList>>,
        /// The items that it draws from evenly, together with the entries of `item_lists`.
        items: Vec<Id<Item>>,
        /// Lists whose entries join that draw.
        item_lists: Vec<Id<Loot>>,
        /// The most creatures alive at once. Unset: 0, so that none appears.
        max_npcs: Option<u32>,
        /// The most items there at once. Unset: 0, so that none appears.
        max_items: Option<u32>,
        /// The minutes between rounds. Unset: 0.
        minutes: Option<Range<u32>>,
        /// How many things it tries to make in a round. Unset: 1.
        call: Option<u32>,
        /// How far above the ground a surface may be. Unset: 18.
        pref_z: Option<i16>,
        /// A fixed height, in place of seeking a surface.
        z: Option<i16>,
        /// Whether nothing appears inside buildings.
        only_outside: Option<bool>,
        /// Whether creatures appear even where they could not stand.
        force: Option<bool>,
        /// Whether its items are spawners themselves, as refilling chests are.
        items_are_spawners: Option<bool>,
        /// Spots on land that need no check.
        land_spots: Vec<Point>,
        /// Spots on water that need no check.
        water_spots: Vec<Point>,
    }
}

impl Spawn {
    /// Each of its `mobiles` with its weight in the draw.
    pub fn weighted_mobiles(&self) -> impl Iterator<Item = (&Id<Mobile>, u32)> {
        self.mobiles.iter().zip(self.mobile_weights.iter().copied().chain(std::iter::repeat(1)))
    }

    /// Whether it names any creature or list of them.
    #[doc(hidden)]
    pub fn names_mobiles(&self) -> bool {
        !(self.mobiles.is_empty() && self.npc_lists.is_empty())
    }

    /// Whether it names any item or list of them.
    #[doc(hidden)]
    pub fn names_items(&self) -> bool {
        !(self.items.is_empty() && self.item_lists.is_empty())
    }
}

impl SingleBase for Spawn {
    fn base_id(&self) -> Option<&Id<Self>> {
        self.base_id.as_ref()
    }

    fn inherit(&mut self, base: &Self) {
        let heir = self;
        inherit_fields!(heir from base:
            name world instance area exclude max_npcs max_items minutes call pref_z z only_outside
            force items_are_spawners land_spots water_spots);
    }
}

impl Pack {
    /// The spawns in order, each with all that it inherits. `world`, `area`, `max_npcs`,
    /// `max_items`, `minutes` and `call` are always set.
    pub fn spawns_in_force(&self) -> Vec<Spawn> {
        let mut spawns = base_chain::resolve(&self.spawns);
        for spawn in &mut spawns {
            spawn.world.get_or_insert_default();
            spawn.area.get_or_insert_default();
            spawn.max_npcs.get_or_insert(0);
            spawn.max_items.get_or_insert(0);
            spawn.minutes.get_or_insert_default();
            spawn.call.get_or_insert(1);
        }
        spawns
    }
}
