//! A pack as a Moongate root that its loader accepts.

mod draft;
mod items;
mod lists;
mod mobiles;
mod script_names;
mod spells;

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use spellwright_schema::{
    Hue, HueList, Id, Index, InputError, Item, Kind, OutputFile, Pack, Range, Record, Template,
    Templates, Value, safe_file_name,
};

use super::PLACES;
use crate::Export;
use draft::Draft;

/// What every record's draft may look at.
struct Context<'a> {
    index: Index<'a>,
    /// The ids that items had in the Moongate root that they came from, where they differ.
    original_ids: HashMap<&'a str, &'a str>,
}

impl Context<'_> {
    fn item_id(&self, id: &Id<Item>) -> Value {
        Value::Text(self.original_ids.get(id.as_str()).copied().unwrap_or(id).into())
    }

    /// A list of hues as one range, if that is the same draw.
    fn hue_range(&self, list: &Id<HueList>) -> Option<Range<Hue>> {
        let mut hues = self.index.get(list)?.hues.clone();
        hues.sort();
        let is_run = hues.windows(2).all(|pair| pair[1].0 - pair[0].0 == 1);
        Some(Range::new(*hues.first()?, *hues.last()?)).filter(|_| is_run)
    }
}

fn original_ids(pack: &Pack) -> HashMap<&str, &str> {
    let mut taken: HashSet<&str> = pack.items.iter().map(|item| item.id.as_str()).collect();
    let renamed = pack.items.iter().filter(|item| item.origin.file.ends_with(".toml"));
    let originals = renamed.map(|item| (item.id.as_str(), item.origin.section.as_str()));
    originals.filter(|(_, id)| id.starts_with("0x") && taken.insert(id)).collect()
}

/// The root as it is written.
#[derive(Default)]
struct Root {
    files: BTreeMap<String, String>,
    export: Export,
}

impl Root {
    /// Writes a record's draft, unless it is empty, and notes what it lost.
    fn add(&mut self, record: &dyn Record, draft: Draft) {
        for (field, detail) in &draft.losses {
            self.export.lose(record, field, detail.as_str());
        }
        let place = PLACES.iter().find(|(kind, _)| *kind == record.kind());
        let Some(&(kind, place)) = place.filter(|_| !draft.is_empty()) else { return };
        let group = match (kind, &*record.origin().group) {
            (Kind::Loot, _) => safe_file_name(record.id()),
            (_, "") => "main".into(),
            (_, group) => group.split('/').map(safe_file_name).collect::<Vec<_>>().join("/"),
        };
        let path = if place.ends_with('/') { format!("{place}{group}.toml") } else { place.into() };
        draft.write(kind.name(), self.files.entry(path).or_default());
    }

    /// Moongate has one base and no variants, so each template is resolved, and then written as
    /// what it changes in its base.
    fn add_templates<T: Template>(&mut self, records: &[T], draft_of: impl Fn(T) -> Draft + Sync) {
        let templates = Templates::new(records);
        let whole = |template: T| {
            if template.variants().is_empty() {
                return draft_of(template);
            }
            let choices = Value::of(template.variants());
            let mut draft = draft_of(templates.roll(template.id(), |_| 0).unwrap_or(template));
            draft.lose("variants", format!("{choices}: always the first"));
            draft
        };
        let drafts: Vec<Draft> = templates.resolve_all().into_par_iter().map(whole).collect();
        let by_id: HashMap<&str, &Draft> = records.iter().map(Record::id).zip(&drafts).collect();
        for (record, draft) in records.iter().zip(&drafts) {
            let base = record.base_id().and_then(|id| by_id.get(id.as_str()));
            self.add(record, base.map_or_else(|| draft.clone(), |base| draft.over(base, T::KIND)));
        }
    }
}

pub(crate) fn export(pack: &Pack) -> Result<Export, InputError> {
    let context = Context { index: Index::new(pack), original_ids: original_ids(pack) };
    let mut root = Root::default();
    spells::add(&context, &mut root)?;
    let bodies = pack.bodies.iter().map(|body| (body.body, body)).collect();
    root.add_templates(&script_names::for_mobiles(&pack.mobiles), |mobile| {
        mobiles::draft(mobile, &context, &bodies)
    });
    root.add_templates(&script_names::for_items(&pack.items), |item| items::draft(item, &context));
    lists::add(&context, &mut root);

    // Bodies and hue lists live on in the templates that use them.
    let is_written = |kind: &Kind| {
        matches!(kind, Kind::System | Kind::Spell | Kind::Body | Kind::HueList)
            || PLACES.iter().any(|(placed, _)| placed == kind)
    };
    for &kind in Kind::ALL.iter().filter(|kind| !is_written(kind)) {
        for record in pack.records(kind) {
            root.export.lose(record, "(all)", "left out: Moongate has no such record");
        }
    }
    let files = root.files.into_iter().map(|(path, text)| OutputFile::new(path, text));
    Ok(Export { files: files.collect(), ..root.export })
}
