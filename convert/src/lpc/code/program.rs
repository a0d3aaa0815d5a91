//! An object with everything that it inherits, and which definition a call reaches.

use std::cell::OnceCell;

use foldhash::HashSet;

use super::library::Library;
use super::limits::{Limit, MOST_ANCESTORS};
use super::sources::{Parent, Sources, Unit};
use super::syntax::{Assignment, Expr, Function};
use crate::lpc::tree::{FileId, last_part};

pub(super) struct Program<'a> {
    sources: &'a Sources<'a>,
    pub(super) own: &'a Unit,
    /// Its own unit and its ancestors, each before those that it inherits.
    pub(super) units: Vec<&'a Unit>,
    pub(super) library: Option<Library>,
    /// The parents that the input lacks.
    pub(super) missing: Vec<&'a str>,
    pub(super) limit: Option<Limit>,
    /// The names that any of its functions calls.
    called: OnceCell<HashSet<&'a str>>,
}

/// A function, and the file that it belongs to.
#[derive(Clone, Copy)]
pub(super) struct Method<'a> {
    pub(super) unit: &'a Unit,
    pub(super) function: &'a Function,
}

/// A depth-first walk over `inherit`s.
struct Ancestry<'a> {
    sources: &'a Sources<'a>,
    open: Vec<FileId>,
    /// Each unit after all that it inherits.
    finished: Vec<&'a Unit>,
    limit: Option<Limit>,
}

impl<'a> Ancestry<'a> {
    /// The units of `files` and their ancestors, most derived first. Of two parents that both
    /// define a function, the later counts.
    fn of(
        sources: &'a Sources<'a>,
        files: impl IntoIterator<Item = FileId>,
    ) -> (Vec<&'a Unit>, Option<Limit>) {
        let mut walk = Self { sources, open: Vec::new(), finished: Vec::new(), limit: None };
        files.into_iter().for_each(|file| walk.visit(file));
        walk.finished.reverse();
        (walk.finished, walk.limit)
    }

    fn visit(&mut self, file: FileId) {
        if self.open.contains(&file) {
            self.limit = Some(Limit::InheritanceCycle);
        } else if self.finished.iter().any(|unit| unit.file == file) {
        } else if self.open.len() + self.finished.len() > MOST_ANCESTORS {
            self.limit = Some(Limit::Ancestors);
        } else {
            let unit = self.sources.unit(file);
            self.open.push(file);
            parents_of(unit, "").for_each(|parent| self.visit(parent));
            self.open.pop();
            self.finished.push(unit);
            self.limit = self.limit.or(unit.limit);
        }
    }
}

/// The parents that have this label or file name; all, if it is empty.
fn parents_of<'u>(unit: &'u Unit, label: &'u str) -> impl Iterator<Item = FileId> + 'u {
    unit.parents.iter().filter_map(move |parent| match parent {
        (Parent::Source(file), own) if label.is_empty() || own.as_deref() == Some(label) => {
            Some(*file)
        }
        _ => None,
    })
}

fn method<'a>(unit: &'a Unit, name: &str) -> Option<Method<'a>> {
    Some(Method { unit, function: unit.code.functions.get(name)? })
}

fn first_public<'a>(units: &[&'a Unit], name: &str) -> Option<Method<'a>> {
    units.iter().filter_map(|unit| method(unit, name)).find(|found| !found.function.is_private)
}

impl<'a> Program<'a> {
    pub(super) fn of(sources: &'a Sources<'a>, file: FileId) -> Self {
        let (units, limit) = Ancestry::of(sources, [file]);
        let (mut library, mut missing) = (None, Vec::new());
        for (parent, _) in units.iter().flat_map(|unit| &unit.parents) {
            match parent {
                Parent::Library(found) => library = library.max(Some(*found)),
                Parent::Missing(path) => {
                    library = library.max(Library::of_template(path));
                    missing.push(path.as_str());
                }
                Parent::Source(_) | Parent::Plain => {}
            }
        }
        missing.sort_unstable();
        missing.dedup();
        Self {
            sources,
            own: sources.unit(file),
            units,
            library,
            missing,
            limit,
            called: OnceCell::new(),
        }
    }

    /// The library whose defaults apply, which needs the whole chain of parents to be known.
    pub(super) fn defaults(&self) -> Option<Library> {
        self.library.filter(|_| self.missing.is_empty())
    }

    /// Whether a parent, found or not, has this file name.
    pub(super) fn inherits(&self, stem: &str) -> bool {
        let names = self.units.iter().skip(1).map(|unit| self.sources.tree.name(unit.file));
        let mut names = names.chain(self.missing.iter().copied());
        names.any(|name| last_part(name).trim_end_matches(".c") == stem)
    }

    /// The most derived definition of a function.
    pub(super) fn find(&self, name: &str) -> Option<Method<'a>> {
        method(self.own, name).or_else(|| first_public(&self.units, name))
    }

    /// What a plain call in the file `caller` reaches.
    pub(super) fn find_from(&self, caller: FileId, name: &str) -> Option<Method<'a>> {
        let own = method(self.sources.unit(caller), name);
        own.filter(|own| own.function.is_private).or_else(|| first_public(&self.units, name))
    }

    /// What `label::name()` in `caller` reaches.
    pub(super) fn find_above(&self, caller: &Unit, label: &str, name: &str) -> Option<Method<'a>> {
        first_public(&Ancestry::of(self.sources, parents_of(caller, label)).0, name)
    }

    /// The global variable that a name means in the file `user`: its file and its initial value.
    pub(super) fn global(&self, user: &'a Unit, name: &str) -> Option<(FileId, Option<&'a Expr>)> {
        let mut units = std::iter::once(user).chain(self.units.iter().copied());
        units.find_map(|unit| Some((unit.file, unit.code.globals.get(name)?.as_ref())))
    }

    /// The code that assigns a variable. A parent's setter that nothing calls is an option which
    /// this object does not take, and is left out.
    pub(super) fn assignments(&self, variable: &str) -> Vec<&'a Assignment> {
        let mut found = Vec::new();
        for &unit in &self.units {
            let is_unused = |it: &Assignment| {
                unit.file != self.own.file
                    && it.function.starts_with("set_")
                    && !self.called().contains(it.function.as_str())
            };
            let all = unit.code.assignments.get(variable).into_iter().flatten();
            found.extend(all.filter(|it| !is_unused(it)));
        }
        found
    }

    fn called(&self) -> &HashSet<&'a str> {
        self.called.get_or_init(|| {
            self.methods().flat_map(|it| &it.function.calls).map(|name| name.as_str()).collect()
        })
    }

    pub(super) fn methods(&self) -> impl Iterator<Item = Method<'a>> {
        self.units.iter().flat_map(|&unit| {
            unit.code.functions.values().map(move |function| Method { unit, function })
        })
    }

    /// The functions that lead to a call of `target` and that no other such function calls, in
    /// the order that they are written.
    pub(super) fn entries_to(&self, target: &str) -> Vec<Method<'a>> {
        /// Calls between an entry and the target that are followed.
        const LONGEST_WAY: usize = 8;
        let mut leading: Vec<Method<'a>> = Vec::new();
        let mut names = HashSet::default();
        let mut new = vec![target];
        for _ in 0..LONGEST_WAY {
            names.extend(new.drain(..));
            let leads = |it: &Method<'_>| it.function.calls.iter().any(|it| names.contains(&**it));
            leading = self.methods().filter(leads).collect();
            let own_names = leading.iter().map(|it| it.function.name.as_str());
            new.extend(own_names.filter(|name| !names.contains(name)));
            if new.is_empty() {
                break;
            }
        }
        let calls_of = |it: &Method<'a>| {
            let function = it.function;
            function.calls.iter().filter(move |name| **name != function.name).map(|it| it.as_str())
        };
        let called: HashSet<&str> = leading.iter().flat_map(calls_of).collect();
        let is_entry = |it: &Method<'a>| {
            let (name, at) = (it.function.name.as_str(), it.function.at);
            let is_overridden = self.find(name).is_some_and(|found| found.function.at != at);
            name != target && !called.contains(name) && !is_overridden
        };
        leading.retain(is_entry);
        leading.sort_by_key(|it| (it.function.at.file, it.function.at.offset, &it.function.name));
        leading
    }
}
