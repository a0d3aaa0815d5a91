//! A selection as a layer of TOML that changes nothing until it is edited.
//!
//! Writing out a resolved value is not always harmless: a list would be added to the one that it
//! inherits, and `hits` would pass to an heir that takes its own from `strength`. So the layer is
//! tried on the pack, and a field that changes anything falls back on what its record writes itself.

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};

use super::field_path::Step;
use super::{FieldPath, Selected, Selection};
use crate::tree::{CommentTree, write_entries, write_header};
use crate::{Comments, Index, Kind, SourceFile, Value};

/// One field of one record in the layer.
struct PatchField {
    keys: Vec<CompactString>,
    resolved: Option<Value>,
    own: Option<Value>,
    written: Written,
}

#[derive(Clone, Copy, PartialEq)]
enum Written {
    Resolved,
    Own,
    AsComment,
}

impl Selection<'_> {
    /// The records with the fields asked for, or else with those that each writes itself, as a
    /// layer for the indexed pack.
    pub fn to_patch(&self, index: &Index<'_>) -> String {
        let pack = index.pack();
        let resolved = pack.resolved(self.kind);
        let of_record =
            |it: &Selected<'_>| (it.position, self.patch_fields(it, &resolved[it.position]));
        let mut fields: HashMap<_, _> = self.records.iter().map(of_record).collect();
        loop {
            let text = self.render(&fields);
            let mut trial = pack.clone();
            // An error is only possible for a manifest, and this is none.
            let _ = trial.layer_files(&[SourceFile::from_text("patch.toml", text.as_str())]);
            let mut culprits = HashSet::default();
            for (position, (old, new)) in resolved.iter().zip(trial.resolved(self.kind)).enumerate()
            {
                if *old != new {
                    culprits.extend(blame(
                        &lineage(index, self.kind, position),
                        old,
                        &new,
                        &fields,
                    ));
                }
            }
            if culprits.is_empty() {
                return text;
            }
            for (position, at) in culprits {
                fields.entry(position).and_modify(|fields| fields[at].fall_back());
            }
        }
    }

    fn patch_fields(&self, selected: &Selected<'_>, resolved: &Value) -> Vec<PatchField> {
        let own = selected.record.to_value();
        let mut paths: Vec<_> = match self.fields.as_slice() {
            [] => own.fields().iter().map(|(key, _)| vec![key.clone()]).collect(),
            fields => fields.iter().map(|field| keys_to_write(field, resolved)).collect(),
        };
        let mut seen = HashSet::default();
        let is_identity = |key: &str| [self.kind.id_field(), "system", "source"].contains(&key);
        paths.retain(|keys| {
            keys.first().is_some_and(|key| !is_identity(key)) && seen.insert(keys.clone())
        });
        paths.retain(|keys| (1..keys.len()).all(|length| !seen.contains(&keys[..length])));
        // What a variant sets is not in the resolved record, and a field of its own would undo that.
        let is_settled = !self.fields.is_empty() && resolved.get("variants").is_none();
        let field = |keys: Vec<CompactString>| {
            let at = |record: &Value| record.field(&keys).cloned();
            let (resolved, own) = (at(resolved), at(&own));
            let written =
                if is_settled && resolved.is_some() { Written::Resolved } else { Written::Own };
            PatchField { keys, resolved, own, written }
        };
        paths.into_iter().map(field).collect()
    }

    fn render(&self, fields: &HashMap<usize, Vec<PatchField>>) -> String {
        let mut out = String::new();
        for Selected { record, position, .. } in &self.records {
            let text = |text: &str| Value::Text(text.into());
            let mut table = Value::Table(vec![(self.kind.id_field().into(), text(record.id()))]);
            table.set_field(&["system".into()], record.system().map(text));
            let mut comments = Comments::default();
            for field in fields.get(position).into_iter().flatten() {
                table.set_field(&field.keys, field.value().cloned());
                field.remark().into_iter().for_each(|remark| comments.add("", &remark));
            }
            let comments = CommentTree::new(&comments, table.fields());
            write_header(&mut out, &[self.kind.name()], true, &[&comments]);
            write_entries(&mut out, &mut vec![self.kind.name()], table.fields(), &comments);
        }
        out.trim_start_matches('\n').to_owned()
    }
}

impl PatchField {
    fn value(&self) -> Option<&Value> {
        match self.written {
            Written::Resolved => self.resolved.as_ref(),
            Written::Own => self.own.as_ref(),
            Written::AsComment => None,
        }
    }

    fn fall_back(&mut self) {
        let has_other = self.written == Written::Resolved && self.own != self.resolved;
        self.written = if has_other { Written::Own } else { Written::AsComment };
    }

    fn remark(&self) -> Option<String> {
        let path = self.keys.join(".");
        match (self.value(), &self.resolved) {
            (None, None) => Some(format!("`{path}` is not set.")),
            (written, Some(resolved)) if written != Some(resolved) => {
                Some(format!("`{path}` comes to {resolved}, with what it inherits or implies."))
            }
            _ => None,
        }
    }
}

/// A patch replaces a list or a range whole, so a path stops at the first one.
fn keys_to_write(field: &FieldPath, resolved: &Value) -> Vec<CompactString> {
    let (mut keys, mut value) = (Vec::new(), Some(resolved));
    for step in &field.steps {
        let (Step::Key(key), None | Some(Value::Table(_))) = (step, value) else { break };
        let key = if key == "effects" { "effect" } else { key.as_str() };
        value = value.and_then(|table| table.get(key));
        keys.push(key.into());
    }
    keys
}

/// A record's position, then those of all that it inherits from.
fn lineage(index: &Index<'_>, kind: Kind, position: usize) -> Vec<usize> {
    let (mut found, mut next) = (indexmap::IndexSet::from([position]), 0);
    while let Some(record) = found.get_index(next).and_then(|&at| index.pack().record(kind, at)) {
        let bases = record.references().into_iter().filter(|it| it.kind == kind && it.is_base());
        found.extend(bases.filter_map(|base| index.target(record, &base)));
        next += 1;
    }
    found.into_iter().collect()
}

/// The fields, by record and position, that most likely turned `old` into `new`: the record's own of
/// the same name, else its bases', else any that says more than its record did.
fn blame(
    lineage: &[usize],
    old: &Value,
    new: &Value,
    fields: &HashMap<usize, Vec<PatchField>>,
) -> Vec<(usize, usize)> {
    let among = |records: &[usize], test: &dyn Fn(&PatchField) -> bool| -> Vec<_> {
        let all = records.iter().filter_map(|position| Some((*position, fields.get(position)?)));
        let all = all.flat_map(|(position, fields)| {
            fields.iter().enumerate().map(move |(at, field)| (position, at, field))
        });
        all.filter(|(.., it)| it.value().is_some() && test(it))
            .map(|(position, at, _)| (position, at))
            .collect()
    };
    let differs =
        |field: &PatchField| field.keys.first().is_some_and(|key| old.get(key) != new.get(key));
    let suspects = [
        among(&lineage[..1], &differs),
        among(lineage, &differs),
        among(lineage, &|field| field.value() != field.own.as_ref()),
    ];
    suspects.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}
