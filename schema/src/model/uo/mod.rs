//! The numbers of Ultima Online's rules. The defaults are those of the classic game.

mod casting;
mod skills;
mod spell;
mod tables;

pub use casting::*;
pub use skills::*;
pub use tables::*;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::{Formula, Id, Item, Number, Seconds, Skill, StatWeights, Window};

/// Declares a table whose every field has a default, and is written only when it differs.
macro_rules! with_defaults {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty = $value:expr,)* }) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl $name {
            /// The classic numbers.
            pub fn classic() -> &'static Self {
                static CLASSIC: LazyLock<$name> = LazyLock::new(|| $name { $($field: $value,)* });
                &CLASSIC
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::classic().clone()
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                let mut map = to.serialize_map(None)?;
                $(if self.$field != Self::classic().$field {
                    map.serialize_entry(stringify!($field), &self.$field)?;
                })*
                map.end()
            }
        }
    };
}

use with_defaults;

/// A default, as a pack would write it. The worked examples in the runtime's tests cover each.
fn written<T: std::str::FromStr + Default>(text: &str) -> T {
    text.parse().unwrap_or_default()
}

fn window(text: &str) -> Window {
    written::<crate::Range<Number>>(text).into()
}

with_defaults! {
    /// The numbers of Ultima Online's rules.
    UoRules {
        /// The server whose play the pack predicts, where that is not a matter of these numbers:
        /// how lists are drawn and creatures spawned.
        profile: Profile = Profile::Classic,
        /// What each circle gives its spells, from the first.
        circles: Vec<Circle> = Circle::classic(),
        /// The kinds of spellbook.
        books: Vec<BookKind> = BookKind::classic(),
        /// How many tiles away a target may be.
        range: u16 = 12,
        /// Seconds from the end of a delay until the next cast.
        recovery_delay: Seconds = written("0.75"),
        /// What a cast costs and risks, by what it is cast from.
        casting: Casting = Casting::default(),
        /// The same for a spell with a `server_script`; without it, `casting`.
        script_casting: Option<Casting> = None,
        /// What a player may hold while casting.
        hands: Hands = Hands::Any,
        /// Whether lifting or equipping an item cancels a cast.
        items_interrupt: bool = false,
        /// Words that come before the mantra of a field.
        field_prefix: Option<MantraPrefix> = None,
        /// The chance, up to 1, that a `skill` passes a check in the window from `low` to `high`.
        /// It also reads `stat_bonus`, and nothing else. Without it, the chance grows evenly.
        skill_chance: Option<Formula> = None,
        /// How much each stat adds to a skill: at a weight of 100, a point of it adds 0.1 to a skill
        /// that is still at 0. With any here, every formula and check reads the
        /// effective skill, and a `skill` record of the pack replaces the weights of its skill.
        stat_weights: BTreeMap<Skill, StatWeights> = BTreeMap::new(),
        /// Whether `stat_bonus` is a thousandth of the weighted stats, and not 0.
        stats_aid_checks: bool = false,
        /// Whether only a weapon or a fist disturbs a cast.
        only_blows_disturb: bool = false,
        /// Whether poison and `direct` damage end a paralysis, as other wounds do.
        any_wound_frees: bool = true,
        /// Whether the buffs and curses of different spells add up. Each then replaces only its own,
        /// and a curse takes no more than the stat has.
        stat_changes_stack: bool = false,
        /// The lowest circle that a wound can disturb.
        disturbed_from_circle: u8 = 2,
        /// Seconds of recovery after a disturbance; `progress` is the share of the delay done.
        disturb_recovery: Formula = written("max(0.2, 1 - sqrt(progress))"),
        /// How wide the windows of a spell with a `required_skill` are.
        window_width: Number = written("40"),
        /// The most points of a skill: the top of the window of a try that is only for gain.
        skill_cap: Number = written("120"),
        /// The chance in per cent that the target resists.
        resist_chance: Formula = written(
            "max(target.resisting_spells, \
             5 * target.resisting_spells - caster.magery + 20 - 25 * circle) / 10"
        ),
        /// Whether spells that are not marked `resistable` can be resisted too.
        always_resistable: bool = false,
        /// Resisting Spells may gain from a spell while it is below this.
        resist_gain_below: Formula = written("10 * circle + if(circle >= 7, 50, 25)"),
        /// The share of a wound that is left when it is resisted.
        resisted_share: Number = written("0.75"),
        /// What a wound is multiplied by.
        damage_scalar: Formula = written(
            "(1 + (caster.evaluating_intelligence - target.resisting_spells) \
             / if(caster.evaluating_intelligence > target.resisting_spells, 500, 200) \
             + (caster.magery - 100) / 400) * if(target.human, 1, 2)"
        ),
        /// Steps that take the place of `damage_scalar` and `resisted_share`. Each gives the next
        /// `amount`, rounded down, and may read `resisted` and `advantage`.
        damage_roll: Vec<Formula> = Vec::new(),
        /// The `advantage` that `damage_roll` reads.
        damage_advantage: Formula = written("0"),
        /// Steps that give the next `amount` when a spell's wound lands. They may read the victim's
        /// `resistance` to the element, and whether it is `vulnerable` to it.
        damage_landing: Vec<Formula> = Vec::new(),
        /// Where a spell strikes a human, who then resists with what it wears there.
        hit_locations: Vec<HitLocation> = Vec::new(),
        /// The chance in per cent of a dispel, from the summon's `difficulty` and `focus`, and its
        /// master's Resisting Spells as `master_resistance`.
        dispel_chance: Formula = written("50 + 100 * (caster.magery - difficulty) / (2 * focus)"),
        /// The focus of a summon that states none.
        dispel_focus: Number = written("20"),
        /// The follower slots of a caster.
        follower_slots: u8 = 5,
        /// Seconds for which a list to choose from stays open.
        choice_lasts: Seconds = written("15"),
        /// Seconds from stepping into a gate until it carries.
        gate_delay: Seconds = written("1"),
        /// How near a follower must be to go through a gate with its master.
        gate_follower_range: u16 = 3,
        /// How far a field's piece may sink to find the ground.
        field_drop: u8 = 9,
        /// A piece touches a mobile that is less than this far below it.
        field_reach_below: u8 = 16,
        /// A piece touches a mobile that is less than this far above it.
        field_reach_above: u8 = 12,
        /// Poison.
        poison: PoisonRules = PoisonRules::default(),
        /// Regeneration and meditation.
        regeneration: RegenerationRules = RegenerationRules::default(),
        /// Writing scrolls.
        inscription: InscriptionRules = InscriptionRules::default(),
        /// How creatures cast.
        creatures: CreatureRules = CreatureRules::default(),
    }
}

impl UoRules {
    /// The attributes of mobiles that these rules' formulas may name. Each is 0 unless the host
    /// gives it: a race's points of `magic_resistance`, the `mana_regeneration` bonus, and the
    /// seconds of a creature's `spell_delay`.
    pub const ATTRIBUTES: &[&str] = &["magic_resistance", "mana_regeneration", "spell_delay"];
}

with_defaults! {
    /// How poison runs.
    PoisonRules {
        /// Its levels, from the weakest.
        levels: Vec<PoisonLevel> = PoisonLevel::classic(),
        /// Seconds until the first tick.
        first_tick: Seconds = written("3.5"),
        /// Whether a new poison replaces a stronger one.
        overwrites: bool = false,
        /// How many ticks wound; the next ends it.
        ticks: u16 = 10,
        /// The chance that a tick repeats the last one's damage.
        repeat_chance: Number = written("0.5"),
    }
}

with_defaults! {
    /// How hits, mana and stamina come back. The mobile is the `caster`.
    RegenerationRules {
        /// Seconds for a hit point.
        hits: Formula = written("11"),
        /// Seconds for a point of stamina.
        stamina: Formula = written("7"),
        /// The `focus` that `mana` reads.
        focus: Formula = written("(caster.intelligence + caster.meditation) / 2"),
        /// Seconds until mana comes back. `trance` is whether it meditates, `timer` is `mana_timer`,
        /// `bonus` its `mana_regeneration` up to `mana_bonus_cap`, and `armor` what hinders it.
        mana: Formula = written(
            "clamp(if(focus <= 100, 7 - 239 * focus / 2400 + 19 * focus * focus / 48000, \
             if(focus < 120, 1, 0.75)) / if(trance, 2, 1), 0.5, 7)"
        ),
        /// The points of mana that come back each time; it may read `trance`.
        mana_gain: Formula = written("1"),
        /// The `timer` that `mana` reads.
        mana_timer: Number = written("7"),
        /// The most `bonus` that `mana` reads.
        mana_bonus_cap: Number = written("18"),
        /// Whether the `armor` that `mana` reads is the mobile's, and not 0.
        armor_slows_mana: bool = true,
        /// The window of a try at a trance.
        meditation_window: Window = window("0..100"),
        /// Seconds between tries.
        meditation_delay: Seconds = written("10"),
        /// The least share of its hits that a mobile needs to meditate.
        meditation_hits: Number = written("0.1"),
    }
}

with_defaults! {
    /// How scrolls are written.
    InscriptionRules {
        /// What a scroll is written on.
        blank: Id<Item> = "blank_scroll".into(),
        /// The chance of success at the low end of a circle's window; at the high end it is sure.
        least_chance: Number = written("0.5"),
    }
}

with_defaults! {
    /// How a creature picks its spells. The creature is the `caster`.
    CreatureRules {
        /// The highest circle that it casts, if its template allows as much.
        highest_circle: Formula = written("clamp(floor((caster.magery + 20) * 7 / 100), 1, 8)"),
        /// The chance that it thinks of healing.
        heal_chance: Formula = written("caster.magery / 1000"),
        /// Seconds from the start of a cast until the next.
        pause: Formula =
            written("max(2.25, 6 - real(0.75, 1.25) * 3 * caster.magery / 100)"),
        /// How often it casts for each purpose, when it neither cures nor heals.
        purposes: Vec<PurposeWeight> = PurposeWeight::classic(),
        /// Has it pick by the spells' `tactic.picks`, in place of `heal_chance` and `purposes`.
        table: Option<SpellTable> = None,
    }
}
