//! Spells that differ only in their words and in the amount of their one damage effect. One of them
//! is cast for all, and each amount's distribution is worked out from its formula.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use spellwright_runtime::arena::Venue;
use spellwright_runtime::simulate::{AmountInputs, Odds, WorkBudget};
use spellwright_schema::internal::Outcomes;
use spellwright_schema::{Action, Formula, Number, Spell};

use super::{ALLOWANCE, Settings, address, setup};

/// The work that the distributions of one spell's formula may take.
const FORMULA_WORK: u64 = 4_000_000;

/// The group of each spell that has one, by its system and key.
#[derive(Default)]
pub(crate) struct Groups<'a>(HashMap<(&'a str, &'a str), Arc<Group<'a>>>);

impl<'a> Groups<'a> {
    /// `spells` must have no scripts.
    pub(crate) fn of(spells: impl Iterator<Item = &'a Spell>) -> Self {
        let mut by_casting: HashMap<String, Arc<Group<'a>>> = HashMap::default();
        let member = |spell: &'a Spell| {
            let group = by_casting.entry(casting_key(spell)?).or_insert_with(|| {
                Arc::new(Group {
                    first: spell,
                    chances: Mutex::default(),
                    inputs: Mutex::default(),
                })
            });
            Some(((spell.system.as_str(), spell.key.as_str()), Arc::clone(group)))
        };
        Self(spells.filter_map(member).collect())
    }

    pub(super) fn get<'s>(&'s self, spell: &'s Spell) -> Option<&'s Group<'s>> {
        self.0.get(&(spell.system.as_str(), spell.key.as_str())).map(|group| &**group)
    }
}

/// What is known of a group's casts, by the position of its slider.
pub(super) struct Group<'a> {
    /// The one that is cast, so that no figure depends on the order in which pages are built.
    first: &'a Spell,
    chances: Cache<Odds>,
    inputs: Cache<AmountInputs>,
}

type Cache<T> = Mutex<HashMap<i32, Option<Arc<T>>>>;

fn cached<T>(cache: &Cache<T>, at: i32, measure: impl FnOnce() -> Option<T>) -> Option<Arc<T>> {
    let mut known = cache.lock().unwrap_or_else(PoisonError::into_inner);
    known.entry(at).or_insert_with(|| measure().map(Arc::new)).clone()
}

impl Group<'_> {
    /// The chance of success with the slider `at` a position, which gives `settings`.
    pub(super) fn chance(
        &self,
        venue: &Venue<'_>,
        at: i32,
        settings: impl FnOnce() -> Settings,
        samples: u64,
    ) -> Option<Odds> {
        let measure = || {
            let (spell, budget) = (address(self.first), WorkBudget::new(venue, ALLOWANCE));
            Odds::of_success(venue, &setup(settings()), &spell, samples, &budget).ok()
        };
        cached(&self.chances, at, measure).as_deref().cloned()
    }

    /// The same for what the damage formula reads.
    pub(super) fn inputs(
        &self,
        venue: &Venue<'_>,
        at: i32,
        settings: impl FnOnce() -> Settings,
    ) -> Option<Arc<AmountInputs>> {
        let amount = only_amount(self.first)?;
        cached(&self.inputs, at, || {
            let (spell, budget) = (address(self.first), WorkBudget::new(venue, ALLOWANCE));
            AmountInputs::of(venue, &setup(settings()), &spell, amount, &budget).ok()?
        })
    }
}

/// One spell's damage formula, with its distribution for each set of variables seen so far.
pub(super) struct Amount<'a> {
    formula: &'a Formula,
    known: BTreeMap<Vec<Option<Number>>, Outcomes>,
    work: u64,
}

impl<'a> Amount<'a> {
    pub(super) fn of(spell: &'a Spell) -> Option<Self> {
        Some(Self { formula: only_amount(spell)?, known: BTreeMap::new(), work: FORMULA_WORK })
    }

    /// `None` if the formula has no exact distribution, or one with more than a wound can hold.
    pub(super) fn odds(&mut self, inputs: &AmountInputs) -> Option<Odds> {
        let mut odds = Odds::default();
        (odds.is_exact, odds.casts) = (true, inputs.casts);
        for (values, chance) in &inputs.chances {
            if !self.known.contains_key(values) {
                self.known.insert(values.clone(), self.formula.outcomes(values, &mut self.work)?);
            }
            odds.success += chance;
            for &(amount, share) in self.known.get(values)?.as_slice() {
                let points = i32::try_from(amount.floor()).ok()?.max(0);
                *odds.damage.entry(points.into()).or_default() += chance * share;
            }
        }
        Some(odds)
    }
}

/// The formula of a spell whose one effect is damage that no other formula changes.
fn only_amount(spell: &Spell) -> Option<&Formula> {
    let [effect] = spell.effects.as_slice() else { return None };
    let Action::Damage(damage) = &effect.action else { return None };
    let others = [&effect.when, &damage.times, &damage.shared, &damage.at_most, &damage.then];
    others.iter().all(|it| it.is_none()).then_some(&damage.amount)
}

/// Everything that a cast depends on but the amount, for a spell with no other effect.
fn casting_key(spell: &Spell) -> Option<String> {
    let variables: Vec<&str> = match spell.effects.is_empty() {
        true => Vec::new(),
        false => only_amount(spell)?.variables().collect(),
    };
    let mut bare = spell.clone();
    (bare.key, bare.name, bare.verb, bare.origin, bare.legacy) = Default::default();
    (bare.description, bare.higher_levels, bare.text, bare.fields, bare.objects) =
        Default::default();
    if let Some(Action::Damage(damage)) = bare.effects.first_mut().map(|it| &mut it.action) {
        damage.amount = "0".parse().ok()?;
    }
    Some(format!("{variables:?} {bare:?}"))
}
