//! Changing the keys of one TOML table.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::mem::take;

use foldhash::HashMap;
use spellwright_schema::Value;
use toml_edit::visit::Visit;
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{ArrayOfTables, Item, RawString, Table, TableLike};

use super::salvage::Salvage;
use crate::moongate::write::kept_value;
use crate::moongate::write::record::{self, Field, field, is_inherited, is_section, members};

pub(super) fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

pub(super) fn inline_value(value: &Value) -> toml_edit::Value {
    let text = value.to_string();
    text.parse().unwrap_or_else(|_| text.into())
}

pub(super) fn section(fields: &[Field]) -> Table {
    fields.iter().map(|(key, value)| (key.as_str(), new_item(key, value, false))).collect()
}

fn new_item(key: &str, value: &Value, is_inline: bool) -> Item {
    match value {
        _ if is_inline || !is_section(key, value) => Item::Value(inline_value(value)),
        Value::List(tables) => {
            Item::ArrayOfTables(tables.iter().map(|it| section(it.fields())).collect())
        }
        table => Item::Table(section(table.fields())),
    }
}

pub(super) struct Editor<'a> {
    pub(super) merges_tables: bool,
    /// Whether the table being edited is inline, so that it can hold no section.
    pub(super) is_inline: bool,
    pub(super) salvage: Salvage<'a>,
}

impl Editor<'_> {
    /// Makes a table that meant `had` mean `wanted`. `inherited` holds what a template's base gives
    /// it; without one, a key that is not written has its default.
    pub(super) fn table(
        &mut self,
        table: &mut dyn TableLike,
        had: &[Field],
        wanted: &[Field],
        inherited: Option<&[Field]>,
    ) {
        for (key, _) in had.iter().filter(|(key, _)| field(wanted, key).is_none()) {
            self.remove(table, key);
        }
        for (key, value) in wanted {
            let (old, inherited) = (field(had, key), inherited.filter(|_| is_inherited(key)));
            let from_base = inherited.map(|base| field(base, key));
            // A mobile's skills and the like add to its base's.
            let inner_base =
                from_base.filter(|_| self.merges_tables && matches!(value, Value::Table(_)));
            let inner_base = inner_base.map(|it| it.map_or(&[][..], Value::fields));
            let is_written =
                table.get(key).is_some_and(|it| key != "item_id" || it.as_integer() != Some(0));
            if is_written && (old != Some(value) || inner_base.is_some()) {
                self.value(table, key, old, value, inner_base);
            } else if !is_written && from_base.unwrap_or(old) != Some(value) {
                let own = inner_base
                    .map(|base| record::changes(value.fields(), base, false).into_iter())
                    .map(|changes| Value::Table(changes.map(Cow::into_owned).collect()));
                self.replace(table, key, own.as_ref().unwrap_or(value));
            }
        }
    }

    /// Changes a key that is written.
    fn value(
        &mut self,
        table: &mut dyn TableLike,
        key: &str,
        old: Option<&Value>,
        new: &Value,
        inherited: Option<&[Field]>,
    ) {
        let Some(item) = table.get_mut(key) else { return };
        let as_written = self.members_as_written(item, members(old));
        let (old_members, new_members) =
            (as_written.as_deref().unwrap_or(members(old)), members(Some(new)));
        let are_tables =
            !new_members.is_empty() && new_members.iter().all(|it| matches!(it, Value::Table(_)));
        match (item, new) {
            (item, Value::Table(fields)) if item.is_table_like() => {
                self.inner_table(item, old.map_or(&[], Value::fields), fields, inherited);
            }
            (Item::ArrayOfTables(tables), _) if are_tables && tables.len() == old_members.len() => {
                let written = take(tables).into_iter().map(Item::Table).collect();
                let edited = self.list(written, old_members, new_members, |new| {
                    Item::Table(section(new.fields()))
                });
                *tables = edited
                    .into_iter()
                    .filter_map(|it| it.into_table().ok())
                    .collect::<ArrayOfTables>();
                put_in_list_order(tables);
            }
            (Item::Value(toml_edit::Value::Array(list)), Value::List(_))
                if list.len() == old_members.len() =>
            {
                let written: Vec<_> = list.iter().cloned().map(Item::Value).collect();
                let indent =
                    list.iter().last().and_then(|it| raw(it.decor().prefix()).rsplit_once('\n'));
                let indent = indent.map(|(_, indent)| format!("\n{indent}"));
                let edited = self.list(written, old_members, new_members, |new| {
                    let mut new = inline_value(new);
                    new.decor_mut().clear();
                    indent.iter().for_each(|indent| new.decor_mut().set_prefix(indent.as_str()));
                    Item::Value(new)
                });
                list.clear();
                edited
                    .into_iter()
                    .filter_map(|it| it.into_value().ok())
                    .for_each(|it| list.push_formatted(it));
            }
            _ => self.replace(table, key, new),
        }
    }

    /// The members of a list in the file, where they may not line up with `old`, which is how the
    /// writer gives them: it orders ids in its own way, and merges or drops entries.
    fn members_as_written(&self, list: &Item, old: &[Value]) -> Option<Vec<Value>> {
        let list = list.clone().into_value().ok()?.decorated("", "");
        let Value::List(mut written) = kept_value(&list.to_string())? else { return None };
        let mut has_tables = false;
        for member in &mut written {
            if let Value::Table(fields) = member {
                fields.retain(|(key, _)| !self.salvage.is_unknown(key));
                has_tables = true;
            }
        }
        (!has_tables || written.len() != old.len()).then_some(written)
    }

    fn inner_table(
        &mut self,
        item: &mut Item,
        had: &[Field],
        wanted: &[Field],
        inherited: Option<&[Field]>,
    ) {
        let was_inline = std::mem::replace(&mut self.is_inline, item.is_inline_table());
        let length = item.as_table_like().map(TableLike::len);
        if let Some(table) = item.as_table_like_mut() {
            self.table(table, had, wanted, inherited);
        }
        // The space before the closing brace belongs to the last value.
        let resized = item.as_inline_table_mut().filter(|it| Some(it.len()) != length);
        if let Some(inline) = resized.filter(|it| !it.to_string().trim().contains('\n')) {
            inline.fmt();
        }
        self.is_inline = was_inline;
    }

    /// The members of a list as they are to be. One that is there already stays as written, and one
    /// about the same thing is edited.
    fn list(
        &mut self,
        mut written: Vec<Item>,
        had: &[Value],
        wanted: &[Value],
        new: impl Fn(&Value) -> Item,
    ) -> Vec<Item> {
        let (sources, is_free) = pair_members(had, wanted);
        written
            .iter()
            .zip(is_free)
            .filter(|(_, is_free)| *is_free)
            .for_each(|(gone, _)| self.salvage.visit_item(gone));
        let member = |(source, member): (Option<usize>, &Value)| {
            let Some(at) = source else { return new(member) };
            let mut item = take(&mut written[at]);
            if had[at] != *member {
                self.inner_table(&mut item, had[at].fields(), member.fields(), None);
            }
            item
        };
        sources.into_iter().zip(wanted).map(member).collect()
    }

    /// Sets a key, keeping the spacing and the comment around a value that it had.
    fn replace(&mut self, table: &mut dyn TableLike, key: &str, value: &Value) {
        if let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) {
            let decor = take(old.decor_mut());
            self.salvage.visit_value(old);
            *old = inline_value(value);
            *old.decor_mut() = decor;
        } else {
            self.remove(table, key);
            table.insert(key, new_item(key, value, self.is_inline));
        }
    }

    pub(super) fn remove(&mut self, table: &mut dyn TableLike, key: &str) {
        if let Some(written) = table.key(key) {
            self.salvage.keep_comments(written.leaf_decor());
        }
        if let Some(item) = table.remove(key) {
            self.salvage.visit_item(&item);
        }
    }
}

/// Makes a list's sections follow each other in the file as they do in the list. A section
/// remembers its place, so a recipe would otherwise end up below the header of another group.
fn put_in_list_order(list: &mut ArrayOfTables) {
    let mut places = Vec::new();
    Sections(|table: &mut Table| places.extend(table.position())).visit_array_of_tables_mut(list);
    places.sort_unstable();
    let mut place = places.first().copied();
    let mut places = places.into_iter();
    let renumber = |table: &mut Table| {
        if table.position().is_some() {
            place = places.next();
        }
        table.set_position(place);
    };
    Sections(renumber).visit_array_of_tables_mut(list);
}

/// Calls a function on each section, and then on those inside it.
struct Sections<F>(F);

impl<F: FnMut(&mut Table)> VisitMut for Sections<F> {
    fn visit_table_mut(&mut self, table: &mut Table) {
        (self.0)(table);
        visit_mut::visit_table_mut(self, table);
    }
}

/// For each of `wanted`, the position in `had` of the member that it is a version of; and for each
/// of `had`, whether none is.
fn pair_members(had: &[Value], wanted: &[Value]) -> (Vec<Option<usize>>, Vec<bool>) {
    /// What an entry is about: its first field that names something.
    fn subject(member: &Value) -> Option<&Value> {
        let mut values = member.fields().iter().map(|(_, value)| value);
        values.find(|it| matches!(it, Value::Text(_) | Value::Id(..) | Value::List(_)))
    }
    // From the closest match to the loosest.
    let marks: [fn(&Value) -> Option<&Value>; 9] = [
        |member| Some(member),
        subject,
        // A renamed recipe, and a renamed group of recipes.
        |member| member.get("item"),
        |member| members(member.get("recipe")).first()?.get("item"),
        // A choice of equipment.
        |member| members(subject(member)).first(),
        // A resized area.
        |member| member.get("x1"),
        |member| member.get("y1"),
        |member| member.get("x2"),
        |member| member.get("y2"),
    ];
    let mut sources = vec![None; wanted.len()];
    let mut is_free = vec![true; had.len()];
    for mark in marks {
        let mark = |member| mark(member).map(Value::to_string);
        let mut free: HashMap<String, VecDeque<usize>> = HashMap::default();
        for at in (0..had.len()).filter(|&at| is_free[at]) {
            mark(&had[at]).into_iter().for_each(|mark| free.entry(mark).or_default().push_back(at));
        }
        for (source, member) in sources.iter_mut().zip(wanted).filter(|(it, _)| it.is_none()) {
            *source = mark(member).and_then(|mark| free.get_mut(&mark)?.pop_front());
            source.iter().for_each(|&at| is_free[at] = false);
        }
    }
    (sources, is_free)
}
