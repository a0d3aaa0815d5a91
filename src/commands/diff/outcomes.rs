//! What players would notice of the changes to UO spells, found by casting them in both packs.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use spellwright_convert::diff::Change;
use spellwright_runtime::Rulebook;
use spellwright_runtime::arena::{Setup, Venue};
use spellwright_runtime::simulate::{Odds, WorkBudget};
use spellwright_schema::{Action, BaseStats, Limits, Pack, Rules, Skill, Spell, UoRules};

/// The casts that stand in for a spell with too many combinations of dice.
const SAMPLES: u64 = 400;
/// The work that each cast may take without touching its spell's limit.
const ALLOWANCE: u64 = 3000;
/// Two sampled means differ when they are this many standard errors apart.
const STANDARD_ERRORS: f64 = 4.0;
/// Means are printed to a tenth, so a smaller difference would not show.
const LEAST_DIFFERENCE: f64 = 0.1;
/// The base skills at which the chance of a fizzle is given.
const SKILLS: [i32; 4] = [30, 50, 70, 90];
/// The stats of the arena's own caster.
const PLAYER_STATS: BaseStats = [100; 3];

/// A spell whose casts come out differently.
pub(super) struct Noticed {
    /// Its title.
    pub(super) spell: String,
    /// Each figure before and after, in words.
    pub(super) differences: String,
}

/// A mean, and the square of its standard error.
#[derive(Clone, Copy, Default)]
struct Mean {
    value: f64,
    error_squared: f64,
}

impl Mean {
    /// `None` if no cast succeeded.
    fn of(weights: &BTreeMap<i64, f64>, is_exact: bool) -> Option<Self> {
        let moment = |power| -> f64 {
            weights.iter().map(|(&amount, weight)| (amount as f64).powi(power) * weight).sum()
        };
        let total = Some(moment(0)).filter(|&total| total > 0.0)?;
        let value = moment(1) / total;
        let variance = (moment(2) / total - value * value).max(0.0);
        Some(Self { value, error_squared: if is_exact { 0.0 } else { variance / total } })
    }

    fn differs_from(self, other: Self) -> bool {
        let noise = STANDARD_ERRORS * (self.error_squared + other.error_squared).sqrt();
        (self.value - other.value).abs() >= noise.max(LEAST_DIFFERENCE)
    }
}

/// One pack's version of a spell.
struct Version<'a> {
    venue: &'a Venue<'a>,
    spell: &'a Spell,
    rules: &'a UoRules,
}

impl<'a> Version<'a> {
    /// `None` unless it is a UO spell that can be cast.
    fn of(venue: &'a Venue<'a>, spell: &'a Spell) -> Option<Self> {
        match venue.rulebook().rules_of(&spell.system).filter(|_| spell.is_enabled())? {
            Rules::Uo(rules) => Some(Self { venue, spell, rules }),
            _ => None,
        }
    }

    /// Whether a cast has a damage or a healing to measure. A field's depends on who stays in it.
    fn has_amounts(&self) -> bool {
        let effects = self.spell.all_effects();
        let has = |wanted: fn(&Action) -> bool| effects.iter().any(|(_, it)| wanted(&it.action));
        has(|it| matches!(it, Action::Damage(_) | Action::Heal(_) | Action::Poison { .. }))
            && !has(|it| matches!(it, Action::Field(_)))
    }

    /// The per cent of casts from a book that fail, at each of [`SKILLS`].
    fn fizzles(&self) -> [i64; SKILLS.len()] {
        SKILLS.map(|base| {
            let chance = self.rules.skill_window(self.spell).map_or(1.0, |window| {
                self.rules.cast_chance(self.spell, base.into(), window, PLAYER_STATS).to_f64()
            });
            (100.0 * (1.0 - chance)).round() as i64
        })
    }

    /// The mean damage and healing of a successful cast on one of the arena's own kinds of mobile.
    fn amounts(&self, target: &str) -> Option<[Mean; 2]> {
        let mut setup = Setup::default();
        setup.target = Some(target.into());
        let name = format!("{}:{}", self.spell.system, self.spell.key);
        let budget = WorkBudget::new(self.venue, ALLOWANCE);
        let odds = Odds::of(self.venue, &setup, &name, SAMPLES, &budget).ok()?;
        Some([Mean::of(&odds.damage, odds.is_exact)?, Mean::of(&odds.healing, odds.is_exact)?])
    }
}

fn differences(old: &Version<'_>, new: &Version<'_>) -> Vec<String> {
    let mut found = Vec::new();
    if old.has_amounts() || new.has_amounts() {
        let on = |target| old.amounts(target).zip(new.amounts(target)).unwrap_or_default();
        let (player, monster) = (on("player"), on("creature"));
        let figures = [
            ("damage to a player", player.0[0], player.1[0]),
            ("damage to a monster", monster.0[0], monster.1[0]),
            ("healing", player.0[1], player.1[1]),
        ];
        for (label, old, new) in figures.into_iter().filter(|it| it.1.differs_from(it.2)) {
            found.push(format!("{label} {:.1} → {:.1}", old.value, new.value));
        }
    }
    let skill = new.spell.cast_skill.unwrap_or(Skill::Magery).name().replace('_', " ");
    let steps = SKILLS.into_iter().zip(old.fizzles().into_iter().zip(new.fizzles()));
    let steps: Vec<_> = steps
        .filter(|(_, (old, new))| old != new)
        .map(|(base, (old, new))| format!("{old}% → {new}% at {base}"))
        .collect();
    found.extend((!steps.is_empty()).then(|| format!("fizzles {} {skill}", steps.join(", "))));
    found
}

/// Casts each UO spell that the changes can touch in the old pack and in the new.
pub(super) fn compare(packs: [Pack; 2], changes: &[Change], limits: &Limits) -> Vec<Noticed> {
    let touches_all = changes.iter().any(|it| matches!(it.kind, "system" | "skill"));
    let changed = changes.iter().filter(|it| it.kind == "spell");
    let changed: BTreeSet<&str> = changed.filter_map(|it| it.id.rsplit(':').next()).collect();
    if !touches_all && changed.is_empty() {
        return Vec::new();
    }
    let books = packs.map(|pack| Rulebook::with_limits(pack, limits));
    let [old, new] = books.each_ref().map(Venue::new);
    let earlier: BTreeMap<_, _> =
        old.pack().spells.iter().map(|it| ((&it.system, &it.key), it)).collect();
    let notice = |spell: &Spell| {
        let before = Version::of(&old, earlier.get(&(&spell.system, &spell.key))?)?;
        let found = differences(&before, &Version::of(&new, spell)?);
        let spell = spell.title().to_string();
        (!found.is_empty()).then(|| Noticed { spell, differences: found.join("; ") })
    };
    let spells = new.pack().spells.par_iter();
    spells
        .filter(|it| touches_all || changed.contains(it.key.as_str()))
        .filter_map(notice)
        .collect()
}
