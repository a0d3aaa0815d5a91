//! The rules that a pack is checked by. A rule is one file; each folder lists its own.

mod cdlib;
mod cycles;
mod declared;
mod effects;
mod magic;
mod prune;
pub(crate) mod structure;
mod tables;
mod tabletop;
mod templates;
mod world;

use crate::parallel::*;

use crate::{Declarations, Diagnostic, Index, Item, Limits, Pack, Record, Rule, Templates};

/// Files that rules' examples share.
mod example {
    pub(super) const MANIFEST: (&str, &str) = ("pack.toml", "format = 2\n");
    pub(super) const SYSTEM: (&str, &str) = ("data/systems/folk.toml", "title = \"Folk magic\"\n");
}

static AREAS: [&[Check]; 9] = [
    structure::CHECKS,
    templates::CHECKS,
    world::CHECKS,
    declared::CHECKS,
    effects::CHECKS,
    magic::CHECKS,
    cdlib::CHECKS,
    tables::CHECKS,
    tabletop::CHECKS,
];

/// What a check looks at.
struct Context<'a> {
    pack: &'a Pack,
    index: Index<'a>,
    /// Several rules follow the inheritance of the items, which are most of a shard.
    items: Templates<'a, Item>,
    declared: Declarations,
    /// The keys of the spells that have a Lua script.
    scripted: foldhash::HashSet<&'a str>,
    limits: &'a Limits,
    /// Whether a record's fields are known to have no fault, so that they need no visit.
    is_known_sound: &'a (dyn Fn(&dyn Record) -> bool + Sync),
}

type Found = Vec<Diagnostic>;

/// A rule, and the function that applies it.
struct Check {
    rule: &'static Rule,
    run: fn(&Context<'_>, &mut Found),
}

impl Check {
    const fn new(rule: &'static Rule, run: fn(&Context<'_>, &mut Found)) -> Self {
        Self { rule, run }
    }

    /// A rule that the loader or another rule's pass applies.
    const fn elsewhere(rule: &'static Rule) -> Self {
        Self::new(rule, |_, _| {})
    }
}

/// Every rule that loading or checking a pack can report.
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    AREAS.iter().copied().flatten().map(|check| check.rule)
}

impl Pack {
    /// Every fault in and between the records, in file order.
    pub fn check(&self, limits: &Limits) -> Vec<Diagnostic> {
        self.check_again(limits, &[], |_| false)
    }

    /// The same, sooner, for a pack that gave the `earlier` findings before an edit. A record
    /// `is_unchanged` if its fields are as they were and all that they named is still there.
    #[doc(hidden)]
    pub fn check_again(
        &self,
        limits: &Limits,
        earlier: &[Diagnostic],
        is_unchanged: impl Fn(&dyn Record) -> bool + Sync,
    ) -> Vec<Diagnostic> {
        let faulty = earlier.iter().filter_map(|found| found.record.as_ref());
        let faulty: foldhash::HashSet<_> =
            faulty.map(|record| (record.kind, &*record.id)).collect();
        let is_known_sound = &|record: &dyn Record| {
            is_unchanged(record) && !faulty.contains(&(record.kind(), record.id()))
        };
        let declared = Declarations::of(self);
        let (index, items) = join(|| Index::new(self), || Templates::new(&self.items));
        let scripts = self.scripts.iter().filter_map(|it| it.path.strip_prefix("scripts/spells/"));
        let scripted = scripts.filter_map(|name| name.strip_suffix(".lua")).collect();
        let context =
            Context { pack: self, index, items, declared, scripted, limits, is_known_sound };
        let run = |check: &Check| {
            let mut found = Vec::new();
            (check.run)(&context, &mut found);
            found
        };
        let mut found =
            AREAS.par_iter().flat_map(|area| area.par_iter()).flat_map_iter(run).collect();
        Diagnostic::sort(&mut found);
        found
    }
}
