//! A later source's entry laid over an earlier record.

use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::typed::{self, Node};
use super::{totals, unset};
use crate::check::structure::invalid_value;
use crate::record::ForKind;
use crate::{Address, Comments, Diagnostic, Index, Kind, Pack, SourceFile, Span, Stored};

pub(super) struct Patch<'i> {
    pub(super) file: &'i Arc<SourceFile>,
    pub(super) kind: Kind,
    pub(super) position: usize,
    pub(super) entry: Node<'i>,
    pub(super) comments: Comments,
}

impl Patch<'_> {
    /// The position of the earlier record that an entry patches, if there is one.
    pub(super) fn target(
        earlier: &Index<'_>,
        address: &Address,
        at: &Span,
    ) -> Result<Option<usize>, Box<Diagnostic>> {
        let Address { kind, system, id } = address;
        let Some(position) = earlier.position(*kind, system.as_deref(), id) else {
            return Ok(None);
        };
        if *kind != Kind::Spell {
            return Ok(Some(position));
        }
        let spells = &earlier.pack().spells;
        match system {
            Some(system) => Ok(Some(position).filter(|&at| spells[at].system == system.as_str())),
            None if spells.iter().filter(|spell| spell.key == id.as_str()).count() <= 1 => {
                Ok(Some(position))
            }
            None => Err(invalid_value::RULE
                .at(at.clone(), format!("several systems have a spell `{id}`"))
                .help("add `system = \"…\"` to say which one this patches")
                .into()),
        }
    }

    pub(super) fn apply(
        self,
        pack: &mut Pack,
        diagnostics: &mut Vec<Diagnostic>,
        absent: &mut Vec<unset::Absent>,
    ) {
        self.kind.dispatch(Apply { patch: self, pack, diagnostics, absent });
    }
}

struct Apply<'a, 'i> {
    patch: Patch<'i>,
    pack: &'a mut Pack,
    diagnostics: &'a mut Vec<Diagnostic>,
    absent: &'a mut Vec<unset::Absent>,
}

impl ForKind for Apply<'_, '_> {
    type Output = ();

    /// A patch with a fault is reported and changes nothing.
    fn run<T: Stored>(self) {
        let Patch { file, position, mut entry, comments, .. } = self.patch;
        let record = &mut T::all_mut(self.pack)[position];
        let before = record.to_value();
        let text = before.to_toml();
        let earlier = DeValue::Table(DeTable::parse_recoverable(&text).0.into_inner());
        let mut merged = Spanned::new(entry.span(), without_spans(earlier));

        let (mut faults, mut absent) = (Vec::new(), Vec::new());
        if let DeValue::Table(fields) = entry.get_mut() {
            fields.remove(T::KIND.id_field());
            let list = fields.remove(unset::KEY);
            let removed = list.map(|list| {
                unset::apply::<T>(position, &mut merged, &list, file, &mut faults, &mut absent)
            });
            if matches!(T::KIND, Kind::Mobile | Kind::Item) {
                totals::prepare(merged.get_mut(), fields, &removed.unwrap_or_default());
            }
        }
        let mut origin = record.origin().clone();
        super::fields::mark(&mut origin, file, &entry);
        merge(merged.get_mut(), entry.into_inner());
        if let Some(patched) =
            typed::mending::<T>(merged, file, &mut faults).filter(|_| faults.is_empty())
        {
            if !origin.comments.is_empty() {
                origin.comments.follow_entries(&before, &patched.to_value());
            }
            origin.comments.merge(comments);
            *record = patched;
            *record.origin_mut() = origin;
            self.absent.append(&mut absent);
        }
        self.diagnostics.extend(faults);
    }
}

/// Tables merge key by key; anything else, a list included, replaces.
fn merge<'i>(earlier: &mut DeValue<'i>, later: DeValue<'i>) {
    let (DeValue::Table(fields), DeValue::Table(changes)) = (earlier, later) else { return };
    for (key, change) in changes {
        match fields.get_mut(&key) {
            Some(field) if field.get_ref().is_table() && change.get_ref().is_table() => {
                merge(field.get_mut(), change.into_inner());
            }
            Some(field) => *field = change,
            None => drop(fields.insert(key, change)),
        }
    }
}

/// The earlier record's spans are in a text that nobody sees, and must not be taken for the patch's.
fn without_spans(value: DeValue<'_>) -> DeValue<'_> {
    let bare = |node| typed::unplaced(without_spans(Spanned::into_inner(node)));
    match value {
        DeValue::Table(fields) => DeValue::Table(
            fields
                .into_iter()
                .map(|(key, value)| (typed::unplaced(key.into_inner()), bare(value)))
                .collect(),
        ),
        DeValue::Array(items) => DeValue::Array(items.into_iter().map(bare).collect()),
        scalar => scalar,
    }
}
