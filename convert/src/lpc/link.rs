//! Joining forms with the objects that define their spells.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use spellwright_schema::internal::slug;
use spellwright_schema::{Components, Diagnostic, MudSkill, Origin, Spell, TargetKind};

use super::form::Form;
use super::object::{Definition, Object, Settings};
use super::rules::{form_contradicts_object, missing_object, spell_without_form};
use super::tree::{Resolved, Tree};

/// A source file's name, and a spell's position in it.
type Address<'a> = (&'a str, usize);

/// What the objects add to the forms.
#[derive(Default)]
pub(super) struct Linked {
    /// The spells that have an object and no form.
    pub(super) formless: Vec<Spell>,
    pub(super) faults: Vec<Diagnostic>,
    /// For each form that lacked something: its file, the fields, and the object's file.
    pub(super) filled: Vec<[String; 3]>,
}

struct Objects<'a> {
    tree: &'a Tree,
    all: &'a IndexMap<String, Object>,
    by_verb: HashMap<(String, String), Vec<Address<'a>>>,
}

pub(super) fn link(forms: &mut [Form], all: &IndexMap<String, Object>, tree: &Tree) -> Linked {
    let objects = Objects::new(all, tree);
    let mut linked = Linked::default();
    let mut described = HashSet::default();
    let documented: HashSet<_> = forms.iter().map(|form| objects.key_of(&form.spell)).collect();
    for form in forms {
        linked.faults.extend(missing_object::of_form(&form.spell, tree));
        let Some(address) = objects.definition_for(form, &documented) else { continue };
        described.insert(address);
        let definition = objects.at(address);
        linked.faults.extend(form_contradicts_object::faults(&form.spell, definition));
        let fields = fill(&mut form.spell, definition, &tree.mud_path(address.0));
        if !fields.is_empty() {
            linked.filled.push([
                form.spell.origin.file.to_string(),
                fields.join(", "),
                address.0.into(),
            ]);
        }
    }
    for (name, object) in all {
        linked.faults.extend(missing_object::of_book(name, object, tree));
        for (position, definition) in object.spells.iter().enumerate() {
            let Some(verb) = &definition.verb else { continue };
            let has_form = documented.contains(&(tree.domain(name), verb.clone()));
            if has_form || described.contains(&(name.as_str(), position)) {
                continue;
            }
            linked.faults.push(spell_without_form::fault(definition, verb, &tree.domain(name)));
            let mut spell = Spell::default();
            spell.verb = Some(verb.clone());
            spell.origin = Origin::new(definition.span.clone(), verb, "");
            fill(&mut spell, definition, &tree.mud_path(name));
            linked.formless.push(spell);
        }
    }
    linked
}

impl<'a> Objects<'a> {
    fn new(all: &'a IndexMap<String, Object>, tree: &'a Tree) -> Self {
        let mut by_verb: HashMap<_, Vec<_>> = HashMap::default();
        for (name, object) in all {
            let domain = tree.domain(name);
            for (position, spell) in object.spells.iter().enumerate() {
                if let Some(verb) = &spell.verb {
                    by_verb
                        .entry((domain.clone(), verb.clone()))
                        .or_default()
                        .push((name.as_str(), position));
                }
            }
        }
        Self { tree, all, by_verb }
    }

    fn at(&self, (name, position): Address<'_>) -> &'a Definition {
        &self.all[name].spells[position]
    }

    fn key_of(&self, spell: &Spell) -> (String, String) {
        (self.tree.domain(&spell.origin.file), spell.verb.clone().unwrap_or_default())
    }

    fn file(&self, path: &str, from: &str) -> Option<(&'a str, &'a Object)> {
        let Resolved::Source(name) = self.tree.resolve(path, from) else { return None };
        Some((name, self.all.get(name)?))
    }

    /// The spell that a form describes: the one of its verb among its objects and those that they
    /// add; else the only one of its verb in the domain; else its objects' only spell, unless that
    /// has a form of its own.
    fn definition_for(
        &self,
        form: &Form,
        documented: &HashSet<(String, String)>,
    ) -> Option<Address<'a>> {
        let spell = &form.spell;
        let key = self.key_of(spell);
        let named: Vec<_> =
            spell.objects.iter().filter_map(|path| self.file(path, &spell.origin.file)).collect();
        let is_named = |address: &Address<'_>| named.iter().any(|(name, _)| *name == address.0);
        let of_verb = |name: &str| self.by_verb.get(&(self.tree.domain(name), key.1.clone()));
        let mut alike = named.iter().filter_map(|(name, _)| of_verb(name)).flatten().copied();
        if let Some(address) = alike.find(is_named) {
            return Some(address);
        }
        let is_added = |address: &Address<'_>| {
            let adds = |(name, book): &(&str, &Object)| {
                let mut added = book.adds.iter().filter_map(|(path, _)| self.file(path, name));
                added.any(|(added, _)| added == address.0)
            };
            named.iter().any(adds)
        };
        let in_domain = match self.by_verb.get(&key).map(Vec::as_slice) {
            Some(&[only]) => Some(only),
            Some(several) => several.iter().copied().find(is_added),
            None => None,
        };
        in_domain.or_else(|| {
            let mut own = named.iter().filter(|(_, object)| !object.spells.is_empty());
            let (name, object) = own.next().filter(|_| own.next().is_none())?;
            let [only] = object.spells.as_slice() else { return None };
            let has_form =
                |verb: &String| documented.contains(&(self.tree.domain(name), verb.clone()));
            (!only.verb.as_ref().is_some_and(has_form)).then_some((*name, 0))
        })
    }
}

/// Gives a spell what its form lacks, and returns the names of those fields.
fn fill(spell: &mut Spell, definition: &Definition, path: &str) -> Vec<&'static str> {
    let settings = &definition.settings;
    let mut filled = Vec::new();
    let mut note = |field, is_filled: bool| filled.extend(is_filled.then_some(field));
    if let Some(title) = definition.title.as_ref().filter(|_| spell.name.is_empty()) {
        spell.name = title.trim().into();
        note("name", true);
    }
    if spell.objects.is_empty() {
        spell.objects.push(path.into());
        note("objects", true);
    }
    let own = spell.cdlib.get_or_insert_default();
    if own.mana_cases.is_none() && own.mana_range.is_none() {
        note("mana", supply(&mut spell.mana, &settings.mana));
        if let Some(hint) = settings.mana_hint.filter(|_| spell.mana.is_none()) {
            spell.legacy.push("MANA_LIMIT", hint.to_string());
        }
    }
    note("casting time", supply(&mut spell.cast_delay, &settings.time));
    note("difficulty", supply(&mut own.difficulty, &settings.task));
    let is_unlisted = spell.components.is_none();
    if let Some((ids, _)) = settings.ingredients.as_ref().filter(|_| is_unlisted) {
        spell.components =
            Some(Components::List(ids.iter().map(|id| component_name(id)).collect()));
        note("components", true);
    }
    note("skills", fill_skills(spell, settings));
    fill_manner(spell, settings);
    filled
}

fn supply<T: Copy, S>(field: &mut Option<T>, given: &Option<(T, S)>) -> bool {
    let was_unset = field.is_none();
    *field = field.or(given.as_ref().map(|(value, _)| *value));
    was_unset && field.is_some()
}

fn fill_skills(spell: &mut Spell, settings: &Settings) -> bool {
    let count = spell.skills.len();
    for ((skill, minimum), _) in settings.skills.iter().flatten() {
        if spell.skills.iter().all(|listed| MudSkill::of(listed) != MudSkill::of(skill)) {
            spell.skills.push(skill.clone());
        }
        if let Some(minimum) = minimum.filter(|_| spell.skills.contains(skill)) {
            spell.cdlib.get_or_insert_default().minimums.entry(skill.clone()).or_insert(minimum);
        }
    }
    spell.skills.len() > count
}

fn fill_manner(spell: &mut Spell, settings: &Settings) {
    spell.harmful |= settings.offensive == Some(true);
    spell.target = spell.target.or(spell.harmful.then_some(TargetKind::Mobile));
    let own = spell.cdlib.get_or_insert_default();
    own.timing = settings.timing;
    own.peaceful = own.peaceful.or(settings.peaceful);
    own.stationary = own.stationary.or(settings.stationary);
    own.vocal = own.vocal.or(settings.vocal);
    own.visual = own.visual.or(settings.visual);
}

/// An ingredient's id, such as `_raven_feather`, as a form would write it.
pub(super) fn component_name(id: &str) -> String {
    slug(id).replace('_', " ")
}
