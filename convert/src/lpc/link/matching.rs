//! Which object a form describes.

use foldhash::{HashMap, HashSet};
use spellwright_schema::{Spell, SpellStatus};

use super::Defined;
use crate::lpc::code::Object;
use crate::lpc::form::Form;
use crate::lpc::tree::{FileId, Resolved, Tree};

/// A domain and a verb.
type Key = (String, String);

pub(super) enum Match<'a> {
    One(Defined<'a>),
    /// Several have an equal claim.
    Several(Vec<FileId>),
    None,
}

pub(super) struct Matcher<'a> {
    tree: &'a Tree,
    by_file: HashMap<FileId, &'a Object>,
    by_verb: HashMap<Key, Vec<Defined<'a>>>,
    domains: HashSet<String>,
    documented: HashSet<Key>,
    /// The spells whose objects a form of their verb names.
    claimed: HashSet<(FileId, String)>,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(objects: &'a [Object], forms: &[Form], tree: &'a Tree) -> Self {
        let mut by_verb: HashMap<Key, Vec<_>> = HashMap::default();
        for object in objects {
            for spell in &object.spells {
                let key = (tree.domain(tree.name(object.file)), spell.verb.clone());
                by_verb.entry(key).or_default().push(Defined { object, spell });
            }
        }
        let mut matcher = Self {
            tree,
            by_file: objects.iter().map(|object| (object.file, object)).collect(),
            domains: by_verb.keys().map(|(domain, _)| domain.clone()).collect(),
            by_verb,
            documented: HashSet::default(),
            claimed: HashSet::default(),
        };
        for Form { spell, .. } in forms {
            let (key, named) = (matcher.key_of(spell), matcher.named_files(spell));
            matcher.claimed.extend(named.into_iter().map(|file| (file, key.1.clone())));
            matcher.documented.insert(key);
        }
        matcher
    }

    pub(super) fn key_of(&self, form: &Spell) -> Key {
        (self.tree.domain(&form.origin.file), form.verb.clone().unwrap_or_default())
    }

    /// The files of a form's Object field that the input holds.
    pub(super) fn named_files(&self, form: &Spell) -> Vec<FileId> {
        let file = |path: &String| match self.tree.resolve(path, &form.origin.file) {
            Resolved::Source(file) => Some(file),
            _ => None,
        };
        form.objects.iter().filter_map(file).collect()
    }

    /// Whether the input holds code that a form could have been compared with.
    pub(super) fn has_code_for(&self, form: &Spell) -> bool {
        self.domains.contains(&self.key_of(form).0) || !self.named_files(form).is_empty()
    }

    /// The spell of the form's verb, in its domain or its objects': a live one before any other,
    /// then one that it names, then one of its guild. Failing that, its object's only spell.
    pub(super) fn find(&self, form: &Spell) -> Match<'a> {
        let ((domain, verb), named) = (self.key_of(form), self.named_files(form));
        let books = || named.iter().filter_map(|file| self.by_file.get(file).copied());
        let added = books().flat_map(|book| {
            book.adds.iter().filter_map(|(path, _)| self.tree.find(path, book.file))
        });
        let own_files: HashSet<FileId> = added.chain(named.iter().copied()).collect();
        let mut domains: Vec<String> =
            own_files.iter().map(|it| self.tree.domain(self.tree.name(*it))).collect();
        domains.push(domain.clone());
        domains.sort_unstable();
        domains.dedup();
        let of_verb = domains.into_iter().filter_map(|it| self.by_verb.get(&(it, verb.clone())));
        let mut rivals: Vec<Defined<'a>> = of_verb.flatten().copied().collect();

        let is_own = |it: &Defined<'_>| own_files.contains(&it.object.file);
        let own_guild = rivals.iter().find(|it| is_own(it)).map(|it| it.guild(self.tree));
        let is_retired = self.tree.is_archived_form(&form.origin.file);
        // A spell that the form does not name replaces the one that it does only as its successor.
        rivals.retain(|it| {
            let succeeds = |guild: &String| !is_retired && *guild == it.guild(self.tree);
            let is_free = !self.claimed.contains(&(it.object.file, verb.clone()));
            is_own(it) || (is_free && own_guild.as_ref().is_none_or(succeeds))
        });
        let rank = |it: &Defined<'_>| {
            let is_of_guild = |guild: &String| guild.eq_ignore_ascii_case(&it.guild(self.tree));
            let status = it.object.status;
            (
                status != SpellStatus::Live,
                !is_own(it),
                status,
                !form.guild.as_ref().is_some_and(is_of_guild),
            )
        };
        let best = rivals.iter().map(rank).min();
        rivals.retain(|it| Some(rank(it)) == best);
        match rivals.as_slice() {
            [] => self.only_spell_of(books()).map_or(Match::None, Match::One),
            [first, rest @ ..] if rest.is_empty() || is_own(first) => Match::One(*first),
            several => Match::Several(several.iter().map(|it| it.object.file).collect()),
        }
    }

    /// The one spell that some objects define, unless it has a form of its own.
    fn only_spell_of(&self, objects: impl Iterator<Item = &'a Object>) -> Option<Defined<'a>> {
        let mut all = objects
            .flat_map(|object| object.spells.iter().map(move |spell| Defined { object, spell }));
        let only = all.next().filter(|_| all.next().is_none())?;
        let key = (self.tree.domain(self.tree.name(only.object.file)), only.spell.verb.clone());
        (!self.documented.contains(&key)).then_some(only)
    }
}
