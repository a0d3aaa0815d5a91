//! The graph of inheritance: who stands on whom, in what order, and where that goes wrong.

use foldhash::HashMap;

use crate::{Choice, Id, Mixin, Template};

/// The most entries that one template's lists may gather. A base reached twice adds its entries
/// twice, so without a bound forty short records could ask for a trillion.
pub(crate) const MOST_ENTRIES: usize = 10_000;

/// One step in making a template.
pub(super) enum Step<'a, T> {
    Base(&'a Id<T>),
    OneOf(&'a [Choice<T>]),
    Fields(&'a T),
}

/// The steps that make `record`, its own fields last.
pub(super) fn steps<T: Template>(record: &T) -> impl Iterator<Item = Step<'_, T>> {
    let variants = Some(record.variants()).filter(|all| !all.is_empty()).map(Step::OneOf);
    let mixins = record.mixins().iter().map(|mixin| match mixin {
        Mixin::Template(id) => Step::Base(id),
        Mixin::OneOf(choices) => Step::OneOf(choices),
        Mixin::Fields(fields) => Step::Fields(&**fields),
    });
    let base = record.base_id().map(Step::Base);
    base.into_iter().chain(variants).chain(mixins).chain([Step::Fields(record)])
}

impl<'a, T> Step<'a, T> {
    fn targets(&self) -> impl Iterator<Item = &'a Id<T>> + use<'a, T> {
        let (base, choices) = match *self {
            Self::Base(id) => (Some(id), &[][..]),
            Self::OneOf(choices) => (None, choices),
            Self::Fields(_) => (None, &[][..]),
        };
        base.into_iter().chain(choices.iter().filter_map(|choice| choice.0.as_ref()))
    }
}

/// What is wrong with a record's inheritance.
pub(crate) enum Flaw {
    /// It stands on the record at this position, which stands on it.
    Cycle(usize),
    /// It is the first in its line to be past the depth limit.
    TooDeep,
    /// It is the first in its line to gather more than [`MOST_ENTRIES`].
    TooLarge,
}

/// Records of one kind, ordered so that each comes after all that it inherits from.
pub(super) struct Lineage<'a, T> {
    pub(super) records: &'a [T],
    positions: HashMap<&'a str, usize>,
    /// Every position, bases first.
    pub(super) order: Vec<usize>,
    /// Each record's place in `order`. A base with a later place closes a cycle, and is ignored.
    rank: Vec<usize>,
}

impl<'a, T: Template> Lineage<'a, T> {
    pub(super) fn new(records: &'a [T]) -> Self {
        let positions =
            records.iter().enumerate().rev().map(|(at, record)| (record.id(), at)).collect();
        let mut lineage = Self { records, positions, order: Vec::new(), rank: Vec::new() };
        let mut seen = vec![false; records.len()];
        lineage.order =
            lineage.bases_first(0..records.len(), |at| !std::mem::replace(&mut seen[at], true));
        lineage.rank = vec![0; records.len()];
        lineage.order.iter().enumerate().for_each(|(rank, &at)| lineage.rank[at] = rank);
        lineage
    }

    pub(super) fn position(&self, id: &str) -> Option<usize> {
        self.positions.get(id).copied()
    }

    /// The position of a base of the record at `heir`, unless it is missing or closes a cycle.
    pub(super) fn base(&self, heir: usize, id: &str) -> Option<usize> {
        self.position(id).filter(|&base| self.rank[base] < self.rank[heir])
    }

    pub(super) fn parents(&self, at: usize) -> impl Iterator<Item = usize> {
        steps(&self.records[at]).flat_map(|step| step.targets()).filter_map(|id| self.position(id))
    }

    /// The `roots` and all above them, bases first. `is_new` is true once for each position.
    fn bases_first(
        &self,
        roots: impl Iterator<Item = usize>,
        mut is_new: impl FnMut(usize) -> bool,
    ) -> Vec<usize> {
        let (mut order, mut path) = (Vec::new(), Vec::new());
        for root in roots {
            if is_new(root) {
                path.push((root, self.parents(root)));
            }
            while let Some((at, parents)) = path.last_mut() {
                let at = *at;
                match parents.find(|&parent| is_new(parent)) {
                    Some(parent) => path.push((parent, self.parents(parent))),
                    None => {
                        order.push(at);
                        path.pop();
                    }
                }
            }
        }
        order
    }

    /// One record and all above it, bases first.
    pub(super) fn ancestry(&self, at: usize) -> Vec<usize> {
        let mut seen = foldhash::HashSet::default();
        let mut all = self.bases_first(std::iter::once(at), |at| seen.insert(at));
        all.retain(|&other| self.rank[other] <= self.rank[at]);
        all.sort_unstable_by_key(|&other| self.rank[other]);
        all
    }

    /// Each fault once, at the record where it begins.
    pub(super) fn flaws(&self, max_depth: usize) -> Vec<(usize, Flaw)> {
        let mut flaws = Vec::new();
        let mut depths = vec![0_usize; self.records.len()];
        let mut sizes = depths.clone();
        for &at in &self.order {
            let mut inherits_too_much = false;
            for step in steps(&self.records[at]) {
                let mut size = if let Step::Fields(fields) = step { fields.entries() } else { 0 };
                for parent in step.targets().filter_map(|id| self.position(id)) {
                    if self.rank[parent] >= self.rank[at] {
                        flaws.push((at, Flaw::Cycle(parent)));
                        continue;
                    }
                    depths[at] = depths[at].max(depths[parent] + 1);
                    size = size.max(sizes[parent]);
                    inherits_too_much |= sizes[parent] > MOST_ENTRIES;
                }
                sizes[at] = sizes[at].saturating_add(size);
            }
            if depths[at].checked_sub(1) == Some(max_depth) {
                flaws.push((at, Flaw::TooDeep));
            }
            if sizes[at] > MOST_ENTRIES && !inherits_too_much {
                flaws.push((at, Flaw::TooLarge));
            }
        }
        flaws
    }
}
