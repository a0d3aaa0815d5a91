//! What a cast costs and risks. The order of its stages is fixed; these terms say what each does.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use super::{UoRules, with_defaults};
use crate::{Formula, Pack, Rules, Spell, Window};

/// The server whose play a pack predicts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Profile {
    /// None in particular: values mean what they say.
    #[default]
    Classic,
    /// UOX3, its bugs included.
    Uox3,
}

with_defaults! {
    /// The terms of each way of casting.
    Casting {
        /// A player's cast from a book, the only one that takes reagents.
        book: CastTerms = CastTerms::default(),
        /// A cast from a scroll.
        scroll: CastTerms = CastTerms::default(),
        /// A cast from an item with no `magic` of its own. Without it, that is free and at once.
        wand: Option<CastTerms> = None,
        /// A creature's own cast.
        creature: CastTerms = CastTerms::default(),
        /// How many tiles away a target may be, in place of the system's `range`.
        range: Option<u16> = None,
    }
}

with_defaults! {
    /// The terms of one way of casting.
    CastTerms {
        /// Whether it takes the spell's delay.
        delayed: bool = true,
        /// Whether the caster cannot walk meanwhile.
        freezes: bool = true,
        /// Whether a player's delay can be disturbed.
        interruptible: bool = true,
        /// Whether a failed skill check ruins it.
        fizzles: bool = true,
        /// Whether a scroll has the window of a book.
        book_window: bool = false,
        /// When mana, stamina and hits are paid.
        pays_mana: Payment = Payment::Success,
        /// Whether the scroll or the charge goes at the start, and not on success.
        spends_item_first: bool = false,
    }
}

/// When a cost is paid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Payment {
    /// Never.
    Never,
    /// Before the skill check, so that a fizzle costs it too.
    Attempt,
    /// After a skill check that has passed.
    Success,
}

/// What a player may hold while casting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Hands {
    /// Anything.
    Any,
    /// Only a spellbook or a channelling item; anything else refuses the cast.
    Free,
    /// The same, but anything else goes into the pack.
    Emptied,
}

/// Words before a mantra.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MantraPrefix {
    /// The words, with the space after them.
    pub words: String,
    /// They are spoken only if this is true.
    pub when: Formula,
}

impl UoRules {
    /// The terms that a spell is cast by.
    #[doc(hidden)]
    pub fn casting_of(&self, spell: &Spell) -> &Casting {
        self.script_casting
            .as_ref()
            .filter(|_| spell.server_script.is_some())
            .unwrap_or(&self.casting)
    }

    /// How many tiles away a spell's target may be.
    #[doc(hidden)]
    pub fn range_of(&self, spell: &Spell) -> u16 {
        spell.range_in_tiles().or(self.casting_of(spell).range).unwrap_or(self.range)
    }

    /// The window that decides a cast from a scroll; with none it never fizzles.
    #[doc(hidden)]
    pub fn scroll_check(&self, spell: &Spell) -> Option<Window> {
        let terms = &self.casting_of(spell).scroll;
        let window =
            if terms.book_window { self.skill_window(spell) } else { self.scroll_window(spell) };
        window.filter(|_| terms.fizzles)
    }
}

impl Pack {
    /// Whether the pack predicts the play of a UOX3 server.
    pub fn follows_uox3(&self) -> bool {
        let is_uox3 =
            |rules: &Rules| matches!(rules, Rules::Uo(rules) if rules.profile == Profile::Uox3);
        self.systems.iter().any(|system| is_uox3(&system.rules))
    }
}
