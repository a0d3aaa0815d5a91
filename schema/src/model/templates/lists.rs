//! The lists that mobiles and items refer to.

use super::inherit::optional_fields;
use crate::record::record;
use crate::{Graphic, Hue, Id, Item, Mobile, Offer, Range, Stack};

record! {
    /// A weighted draw of items.
    Loot {
        /// A note for people.
        comment: Option<String>,
        /// The entries, of which one is drawn.
        entries: Vec<LootEntry>,
    }
}

optional_fields! {
    /// One outcome of a draw of items. With neither id it is a blank.
    LootEntry {
        /// Its share of the draw. Unset: 1.
        weight: Option<u32>,
        /// The item.
        item_id: Option<Id<Item>>,
        /// Another table to draw from.
        loot_template_id: Option<Id<Loot>>,
        /// How many of the item, or how many draws. Unset: 1.
        amount: Option<Range>,
        /// A note for people.
        comment: Option<String>,
        /// What the source had here, if that named nothing.
        legacy: Option<String>,
    }
}

record! {
    /// A weighted draw of mobiles.
    NpcList {
        /// A note for people.
        comment: Option<String>,
        /// The entries, of which one is drawn.
        entries: Vec<NpcEntry>,
    }
}

optional_fields! {
    /// One outcome of a draw of mobiles. With neither id it is a blank.
    NpcEntry {
        /// Its share of the draw. Unset: 1.
        weight: Option<u32>,
        /// The mobile.
        mobile_id: Option<Id<Mobile>>,
        /// Another list to draw from.
        npc_list_id: Option<Id<NpcList>>,
        /// Whether that list's entries join this one's, in place of being one outcome.
        spliced: bool,
        /// What the source had here, if that named nothing.
        legacy: Option<String>,
    }
}

record! {
    /// What a vendor buys and sells.
    Shop {
        /// A note for people.
        comment: Option<String>,
        /// What it sells.
        sells: Vec<Offer>,
        /// What it buys.
        buys: Vec<Offer>,
        /// What it has bought already, and will sell on.
        resells: Vec<Offer>,
    }
}

record! {
    /// Names to draw from.
    NameList {
        /// A note for people.
        comment: Option<String>,
        /// The names.
        names: Vec<String>,
    }
}

record! {
    /// Hues to draw from.
    HueList {
        /// A note for people.
        comment: Option<String>,
        /// The hues.
        hues: Vec<Hue>,
    }
}

record! {
    /// What a creature eats.
    FoodList {
        /// A note for people.
        comment: Option<String>,
        /// Other lists, all of which it eats too.
        includes: Vec<Id<FoodList>>,
        /// The graphics of its foods.
        graphics: Vec<Graphic>,
    }
}

record! {
    /// What a corpse yields.
    Carve {
        /// A note for people.
        comment: Option<String>,
        /// The items.
        items: Vec<Stack<Item>>,
    }
}

record! {
    /// A source section that is kept, so that it can be exported again, but is not understood.
    Section {
        /// A note for people.
        comment: Option<String>,
        /// Its lines, in order.
        lines: Vec<String>,
    }
}
