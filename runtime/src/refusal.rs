//! Why the engine says no.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! refusals {
    ($($refusal:ident $($cliloc:literal)? => $words:literal,)*) => {
        /// Why a command or a cast is refused. It displays as a sentence for the player.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[derive(schemars::JsonSchema)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Refusal {
            $(#[doc = $words] $refusal,)*
        }

        impl Refusal {
            /// The number of a UO client's own text for it. A spell may give another.
            pub fn cliloc(self) -> Option<u32> {
                match self { $(Self::$refusal => None $(.or(Some($cliloc)))?,)* }
            }

            const fn words(self) -> &'static str {
                match self { $(Self::$refusal => $words,)* }
            }
        }
    };
}

refusals! {
    Gone => "That is no longer in the world.",
    UnknownSpell => "This pack has no such spell.",
    NoRules => "This spell's system has no rules to cast it by.",
    NotCasting => "No cast is waiting for that.",
    NotAsked => "No question is waiting for an answer.",
    NoSuchChoice => "That is not on the list.",

    IgnoresOrders => "That creature obeys no order.",
    SummonCannotLeave => "A summoned creature cannot leave the world and return.",

    NotInBook 500_015 => "No book that you carry holds that spell.",
    NotCarried 1_042_001 => "It has to be in your pack.",
    WrongScroll => "That item does not hold this spell.",
    NotCastable => "That magic is not yours to cast.",
    InOthersPack => "That is in someone else's pack.",
    Dead 1_019_048 => "The dead cannot do that.",
    Jailed 502_629 => "No magic works in jail.",
    AlreadyCasting 502_642 => "One cast is under way already.",
    Targeting => "Another spell is waiting for its target.",
    Disabled 502_345 => "This spell is switched off.",
    NoEffect 502_345 => "This spell has no effect yet.",
    Frozen 502_643 => "You are frozen and cannot cast.",
    Recovering 502_644 => "It is too soon after your last cast.",
    NoMana 502_625 => "You have too little mana.",
    NoStamina => "You have too little stamina.",
    NoHits => "You have too few hits to pay for it.",
    NoPoints => "You have too few points to pay for it.",
    CoolingDown => "That spell is not ready again yet.",
    NoCharges => "It has no charges left.",
    NoReagents 502_630 => "You lack some of the reagents.",

    WrongTarget 501_857 => "The spell cannot be aimed at that.",
    TooFar 500_446 => "It is out of range.",
    OutOfSight 500_237 => "It is out of sight.",
    Invulnerable 1_001_018 => "Nothing can harm that target.",
    TargetDead 501_857 => "The target is dead.",
    Unhurt 501_857 => "The target has no wound to heal.",
    Poisoned 1_010_398 => "Poison keeps the target from being healed.",
    SelfPoisoned 1_005_000 => "Poison keeps you from being healed.",
    AlreadyFrozen 1_061_923 => "The target cannot move as it is.",
    OnSelf 501_857 => "You cannot aim this at yourself.",
    NotPlayer 501_043 => "It works only on a player.",
    NotDead 501_041 => "The target is alive.",
    Immune 501_857 => "The spell does not work on one such as that.",
    Undispellable 1_005_049 => "No spell made that, so none can undo it.",
    Moongate 1_005_047 => "A moongate is beyond dispelling.",
    InEffect 1_005_559 => "That spell is working already.",
    Disguised 1_061_631 => "You wear another disguise.",
    Overloaded 502_359 => "You carry too much to travel.",
    Criminal 1_005_561 => "A criminal cannot get away by magic.",
    Unarmed 501_078 => "You need a weapon in hand.",
    Unskilled => "You lack the skill for that.",
    TooManyFollowers 1_049_645 => "You have no room for another follower.",
    AlreadyKept 1_061_605 => "You keep such a creature already.",
    InTown 500_946 => "The guards allow no such spell in town.",
    Blocked 501_942 => "There is no room at that place.",
    OtherMap 1_005_569 => "That place is on another map.",
    NoWayOut 502_361 => "This region does not allow that travel.",
    NoWayIn 1_019_004 => "That region cannot be entered this way.",
    GateInTheWay 1_071_242 => "A gate stands at one end already.",
    NoChampion 1_072_111 => "You are not in a champion's area.",
    NoVictims 501_857 => "No one is there for the spell to touch.",
    NotRune 502_357 => "That is no recall rune.",
    Unmarked 501_805 => "The rune holds no place yet.",
    NotUsable 501_857 => "That has no use to make.",
    NotContainer 501_857 => "That is no container.",
    NotLocked 503_101 => "It is open already.",
    AlreadyLocked 501_762 => "It is locked already.",
    NotTrapped 502_373 => "It has no trap.",
    MundaneTrap 502_632 => "A trap of another kind spoils the spell.",
    NotCorpse 1_061_084 => "That is no corpse.",
    SpentCorpse 1_061_085 => "Too little life is left in that corpse.",
    UndeadCorpse 1_061_086 => "What was undead does not rise twice.",
    Unmet => "The spell's conditions are not met.",
    NoRoomToRise 502_391 => "There is no room to come back to life here.",

    NotBook => "That is no spellbook.",
    BookNotCarried 500_207 => "The book must be in your hand or at the top of your pack.",
    WrongBook => "That book does not take that scroll.",
    AlreadyInBook 500_179 => "The book has that spell.",
    NotInscribable => "That spell cannot be written on a scroll.",
    NoMaterials 1_044_253 => "You lack the reagents or a blank scroll.",

    NoTarget => "The spell needs a target.",
    NotLearnt => "You have not learnt that spell.",
    BadOption => "The cast cannot be made that way.",
    UnknownCost => "The spell's cost is unknown: give it a `mana`.",
    NoComponents => "You lack some of the components.",
    NotInGuild => "Another guild teaches that spell.",
    AboveTier => "Your rank in your guild is too low for it.",
    Fighting => "It cannot be cast in a fight.",
    Gagged => "You cannot speak.",
    InDarkness => "It is too dark.",
    NoMagicHere => "No magic works here.",
    NoAttackHere => "No attack is possible here.",
    AboveLevel => "The spell is above the highest level that you can cast.",
    Banned => "You cannot cast so soon after going insane.",
    Incapable => "You are in no state to do that.",
    NoPiety => "You have too little piety.",
    Untrained => "You have no training in that discipline.",
    AlreadyLearnt => "You know that spell already.",
    Concentrating => "All your mind is taken up.",
    NotRunning => "No such spell of yours is running.",
    TooLateToAbort => "So short a cast cannot be aborted.",
    OtherPlane => "The spell cannot reach that plane.",
    PlaceNotLearnt => "You have not learnt the place on that plane.",

    TooSoon => "It is too soon to try again.",
    ManaFull 501_846 => "Your mana is full.",
    TooWeak 501_849 => "You are too badly hurt to meditate.",
    Armored 500_135 => "Armor keeps you from meditating.",
    HandsFull 502_626 => "You need a free hand.",
    Unfocused 501_850 => "The trance does not come.",
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words())
    }
}

impl std::error::Error for Refusal {}
