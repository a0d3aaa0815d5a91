//! Templates with their inheritance applied.

use foldhash::HashMap;

use super::inherit::Inherit;
use super::lineage::{Flaw, Lineage, Step, steps};
use crate::{Choice, Pack, Template};

/// A pack's mobiles or items, ready to have their inheritance applied. Each method visits a record
/// once, however often it is reached. Missing bases and cycles, which `check` reports, are skipped.
pub struct Templates<'a, T>(Lineage<'a, T>, Option<usize>);

impl<'a, T: Template> Templates<'a, T> {
    /// Indexes `&pack.mobiles` or `&pack.items`.
    pub fn new(records: &'a [T]) -> Self {
        Self(Lineage::new(records), None)
    }

    /// The same with every random choice fixed on the template at `position`, or on the last.
    /// Blanks are not counted.
    #[doc(hidden)]
    pub fn choosing(records: &'a [T], position: usize) -> Self {
        Self(Lineage::new(records), Some(position))
    }

    fn steps(&self, at: usize) -> impl Iterator<Item = Step<'a, T>> {
        steps(&self.0.records[at]).filter_map(|step| match (step, self.1) {
            (Step::OneOf(choices), Some(position)) => {
                let named = choices.iter().filter_map(|choice| choice.0.as_ref());
                named.take(position + 1).last().map(Step::Base)
            }
            (step, _) => Some(step),
        })
    }

    /// A template with all that it surely inherits, and with what its fields imply, such as `hits`
    /// from `strength`. No variant is applied: `variants` lists the choices that remain.
    pub fn resolve(&self, id: &str) -> Option<T> {
        self.one(id, None)
    }

    /// The same with every choice made. `pick(n)` returns a number below `n`.
    pub fn roll(&self, id: &str, mut pick: impl FnMut(usize) -> usize) -> Option<T> {
        self.one(id, Some(&mut pick))
    }

    /// Every template as [`Self::resolve`] gives it, in the pack's order.
    pub fn resolve_all(&self) -> Vec<T> {
        let mut all = vec![T::default(); self.0.records.len()];
        for &at in &self.0.order {
            all[at] = self.stack(at, |base| all.get(base), &mut None);
        }
        all.iter_mut().zip(self.0.records).for_each(|(made, record)| finish(made, record));
        all
    }

    /// For each template in the pack's order, the last value that `field` finds in what it surely
    /// inherits, with the record that wrote it. It is far cheaper than resolving.
    pub fn written<V: Clone>(&self, field: impl Fn(&'a T) -> Option<V>) -> Vec<Option<(V, &'a T)>> {
        let mut found = vec![None; self.0.records.len()];
        for &at in &self.0.order {
            let record = &self.0.records[at];
            let values = self.steps(at).filter_map(|step| match step {
                Step::Base(id) => found[self.0.base(at, id)?].clone(),
                Step::Fields(fields) => Some((field(fields)?, record)),
                Step::OneOf(_) => None,
            });
            found[at] = values.last();
        }
        found
    }

    /// The position of each template that another inherits from, as often as it is named.
    pub(crate) fn bases(&self) -> impl Iterator<Item = usize> {
        (0..self.0.records.len()).flat_map(|at| self.0.parents(at))
    }

    pub(crate) fn flaws(&self, max_depth: usize) -> Vec<(usize, Flaw)> {
        self.0.flaws(max_depth)
    }

    fn one(&self, id: &str, mut pick: Picker<'_>) -> Option<T> {
        let position = self.0.position(id)?;
        let mut made = HashMap::default();
        for at in self.0.ancestry(position) {
            let stacked = self.stack(at, |base| made.get(&base), &mut pick);
            made.insert(at, stacked);
        }
        let mut template = made.remove(&position)?;
        finish(&mut template, &self.0.records[position]);
        Some(template)
    }

    /// Lays one record's steps on one another, given its bases already stacked.
    fn stack<'m>(
        &self,
        at: usize,
        stacked: impl Fn(usize) -> Option<&'m T>,
        pick: &mut Picker<'_>,
    ) -> T {
        let mut made = T::default();
        let base = |id: &str| stacked(self.0.base(at, id)?);
        for step in self.steps(at) {
            let (layer, open) = match (step, &mut *pick) {
                (Step::Fields(fields), _) => (Some(fields), &[][..]),
                (Step::Base(id), _) => (base(id), base(id).map_or(&[][..], T::variants)),
                (Step::OneOf(choices), None) => (None, choices),
                (Step::OneOf([]), _) => continue,
                (Step::OneOf(choices), Some(pick)) => {
                    let chosen = choices.get(pick(choices.len()));
                    (chosen.and_then(|Choice(id)| base(id.as_ref()?)), &[][..])
                }
            };
            layer.into_iter().for_each(|layer| made.lay(layer));
            made.bases_mut().1.lay(&open.to_vec().into());
        }
        made
    }
}

type Picker<'a> = Option<&'a mut dyn FnMut(usize) -> usize>;

fn finish<T: Template>(made: &mut T, record: &T) {
    made.identify(record);
    made.finish();
    let origin = made.origin_mut();
    let from = record.origin();
    (origin.file, origin.section) = (from.file.clone(), from.section.clone());
    (origin.group, origin.span) = (from.group.clone(), from.span.clone());
}

/// A pack's mobiles or items in order, each with all that it surely inherits.
pub(crate) fn resolve_templates<T: Template>(pack: &Pack) -> Vec<T> {
    Templates::new(T::all(pack)).resolve_all()
}
