//! What the engine tells the host to do.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use spellwright_schema::{Id, Item, Mobile, Number, Pool, Stat};

use super::{ItemId, MobileId, Point, Supply};

/// One change to the host's world.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "change", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment names its fields")]
pub enum Change {
    /// A gauge now holds `value`, which is never below 0.
    SetPool { mobile: MobileId, pool: Pool, value: i32 },
    /// A stat goes up or down. The opposite change comes when the buff or curse ends, so keep
    /// the sum unclamped. A player's most hits, stamina and mana follow its stats.
    Modify { mobile: MobileId, stat: Stat, by: i32 },
    /// A named attribute changes for good. So does a declared pool, such as `tithing`.
    Adjust { mobile: MobileId, attribute: CompactString, by: Number },
    /// A mobile dies: a player becomes a ghost, and a creature leaves a corpse.
    Die { mobile: MobileId, killer: Option<MobileId> },
    /// A ghost comes back to life, with the hits that the host gives the resurrected.
    Resurrect { mobile: MobileId },
    /// A mobile is somewhere else.
    Move { mobile: MobileId, to: Point },
    /// A mobile is hidden, which stops its fight, or is shown.
    Hide { mobile: MobileId, hidden: bool },
    /// A mobile takes a false look, or with `None` its own again.
    Disguise { mobile: MobileId, look: Option<Look> },
    /// `attacker` is the aggressor of `victim`, and with `crime` a criminal. A creature fights back.
    Aggress { attacker: MobileId, victim: MobileId, crime: bool },
    /// A creature appears as a follower of `master`. It guards its master, or goes for `hunts`.
    /// It cannot be ridden or stabled, and hears orders only if it `obeys`.
    Spawn {
        mobile: MobileId,
        template: Id<Mobile>,
        at: Point,
        master: MobileId,
        obeys: bool,
        hunts: Option<MobileId>,
    },
    /// A summoned creature leaves the world, with no corpse.
    Vanish { mobile: MobileId },
    /// Some of a supply leaves a pack. The engine has counted it.
    Take { from: MobileId, supply: Supply, amount: u32 },
    /// New items go in a pack, or at its owner's feet when it is full.
    Give { to: MobileId, template: Id<Item>, amount: u32 },
    /// One of a stack is used up. A corpse stays, but is spent.
    Consume { item: ItemId },
    /// An item now has this many charges.
    SetCharges { item: ItemId, charges: u16 },
    /// An item appears on the ground. One that `blocks` makes its tile impassable.
    Place { item: ItemId, template: Id<Item>, at: Point, blocks: bool },
    /// An item that was placed goes away.
    Remove { item: ItemId },
    /// A rune is marked with a place.
    Mark { item: ItemId, place: Point },
    /// A container gets a magic lock, of level 0, that no lockpick opens; or is unlocked.
    Lock { item: ItemId, locked: bool },
    /// The magic lock that a container has just got is this hard.
    LockLevel { item: ItemId, level: i32 },
    /// What a mobile holds goes into its pack.
    EmptyHands { mobile: MobileId },
    /// A container gets a magic trap, or with a `power` of 0 loses it.
    Trap { item: ItemId, power: i32 },
    /// An item is used, as by a double click.
    Use { user: MobileId, item: ItemId },
    /// A book's mask is now `spells`.
    Write { book: ItemId, spells: u64 },
}

/// A false look. What is `None` stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Look {
    /// The body.
    pub body: Option<u16>,
    /// The hue of the skin.
    pub hue: Option<u16>,
    /// The name.
    pub name: Option<CompactString>,
}
