//! Where files stand in a mudlib: their domains, and the paths that LPC knows them by.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use spellwright_schema::Files;
use spellwright_schema::internal::slug;

/// The system of spells that belong to no domain.
const NO_DOMAIN: &str = "mud";

/// The input's place on disk. The folders above it count, so that a form has the same key
/// whether it is read alone or with its mudlib.
#[derive(Debug)]
pub(super) struct Tree {
    /// The folder that names are relative to, as the user would open it.
    pub(super) folder: PathBuf,
    files: Files,
    above: Vec<String>,
    /// The domains that stand outside a `d` folder, known by their `open/SPELLS`.
    loose_domains: HashSet<Vec<String>>,
    /// The names of the LPC files, by their last part.
    sources: HashMap<String, Vec<String>>,
}

/// What a path in a form or an object leads to.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Resolved<'a> {
    Source(&'a str),
    Missing,
    /// A folder, or a part of the mudlib that the input does not cover.
    Unknown,
}

/// A file's full path, and how many of its parts are its domain's folder.
struct Place<'a> {
    parts: Vec<&'a str>,
    domain: Option<usize>,
}

impl Place<'_> {
    fn is_in_mudlib(&self) -> bool {
        self.domain.is_some_and(|end| end >= 2 && self.parts[end - 2] == "d")
    }
}

impl Tree {
    pub(super) fn new(input: &Path, files: &Files) -> Self {
        let folder = if files.is_dir(input) { input } else { input.parent().unwrap_or(input) };
        let whole = files.canonicalize(&Path::new(".").join(folder)).unwrap_or_default();
        Self {
            folder: folder.to_owned(),
            files: files.clone(),
            above: whole.iter().map(|part| part.to_string_lossy().into_owned()).collect(),
            loose_domains: HashSet::default(),
            sources: HashMap::default(),
        }
    }

    /// Learns of a file of the input.
    pub(super) fn add(&mut self, name: &str) {
        if is_source(name) {
            self.sources.entry(last_part(name).into()).or_default().push(name.into());
        } else if self.is_in_spells(name) {
            let parts = self.parts(name);
            let open = spells_folder(&parts).and_then(|spells| spells.checked_sub(1));
            let open = open.filter(|&open| open > 1 && ["open", "private"].contains(&parts[open]));
            let domain = open.map(|open| parts[..open].iter().map(|&part| part.into()).collect());
            self.loose_domains.extend(domain);
        }
    }

    pub(super) fn has_source(&self) -> bool {
        self.sources.keys().any(|name| name.ends_with(".c"))
    }

    /// Whether a file is in a SPELLS folder, or stands in place of one.
    pub(super) fn is_in_spells(&self, name: &str) -> bool {
        spells_folder(&self.parts(name)).is_some()
    }

    /// The name of the file's domain.
    pub(super) fn domain(&self, name: &str) -> String {
        let place = self.place(name);
        let domain = place.domain.map(|end| place.parts[end - 1]);
        domain.filter(|domain| !slug(domain).is_empty()).unwrap_or(NO_DOMAIN).into()
    }

    /// The folders that tell a form from others of its verb: those below SPELLS, or else the one
    /// that it is in.
    pub(super) fn own_folders(&self, name: &str) -> String {
        let Place { parts, domain } = self.place(name);
        let file = parts.len() - 1;
        let start = match spells_folder(&parts) {
            Some(spells) => spells + 1,
            None => domain.unwrap_or(self.above.len()).max(file.saturating_sub(1)),
        };
        parts.get(start..file).unwrap_or_default().join("/")
    }

    /// All the folders between the file's domain and the file.
    pub(super) fn all_folders(&self, name: &str) -> String {
        let Place { parts, domain } = self.place(name);
        parts.get(domain.unwrap_or(self.above.len())..parts.len() - 1).unwrap_or_default().join("/")
    }

    /// The path by which the running game knows a file.
    pub(super) fn mud_path(&self, name: &str) -> String {
        let Place { parts, domain } = self.place(name);
        match domain {
            Some(end) => format!("/d/{}", parts[end - 1..].join("/")),
            None => format!("/{name}"),
        }
    }

    /// The source files that have the same file name as a path.
    pub(super) fn namesakes(&self, path: &str) -> &[String] {
        self.sources.get(last_part(&with_extension(path))).map_or(&[], Vec::as_slice)
    }

    /// The source file that `path` means when the file `from` names it.
    pub(super) fn resolve(&self, path: &str, from: &str) -> Resolved<'_> {
        let place = self.place(from);
        let file = with_extension(path);
        let file =
            file.strip_prefix('~').map_or(file.clone(), |rest| match rest.strip_prefix('/') {
                Some(own) => own.into(),
                None => format!("/d/{rest}"),
            });
        let steps: Vec<&str> = file.split('/').filter(|step| !matches!(*step, "" | ".")).collect();
        let domain = &place.parts[..place.domain.unwrap_or(self.above.len())];
        let is_absolute = file.starts_with('/') || file.starts_with("d/");
        // Each reading is a folder, and the steps from it. A file that is absent from a folder that
        // the input holds is missing.
        let readings = match (is_absolute, &steps[..]) {
            (false, _) => {
                vec![
                    (place.parts[..place.parts.len() - 1].to_vec(), &steps[..]),
                    (domain.to_vec(), &steps),
                ]
            }
            (true, ["d", named, rest @ ..]) if !place.is_in_mudlib() => {
                let is_own = domain.last().is_some_and(|own| own.eq_ignore_ascii_case(named));
                let has_folder =
                    || self.holds_folder(&[domain, &rest[..rest.len().min(1)]].concat());
                let mudlib = (self.parts_below(&["d", named]), rest);
                if is_own || has_folder() {
                    vec![(domain.to_vec(), rest), mudlib]
                } else {
                    vec![mudlib]
                }
            }
            (true, _) => {
                let top = if place.is_in_mudlib() { domain.len() - 2 } else { self.above.len() };
                let depth = if steps.first() == Some(&"d") { 2 } else { 1 };
                let (area, rest) = steps.split_at(steps.len().min(depth));
                vec![([&place.parts[..top], area].concat(), rest)]
            }
        };
        let mut outcome = Resolved::Unknown;
        for (folder, rest) in readings {
            let Some(name) = self.name_of(&[&folder, rest].concat()) else { continue };
            if let Some(found) = self.namesakes(&name).iter().find(|known| **known == name) {
                return Resolved::Source(found);
            }
            let is_folder = path.ends_with('/')
                || self.files.is_dir(&self.folder.join(name.trim_end_matches(".c")));
            if !is_folder && self.holds_folder(&folder) {
                outcome = Resolved::Missing;
            }
        }
        match self.namesakes(path) {
            // A bare file name is a fair way to name the only file that has it.
            [only] if steps.len() == 1 && !is_absolute => Resolved::Source(only),
            _ => outcome,
        }
    }

    fn holds_folder(&self, parts: &[&str]) -> bool {
        let is_above =
            self.above.iter().map(String::as_str).take(parts.len()).eq(parts.iter().copied());
        is_above
            || self.name_of(parts).is_some_and(|name| self.files.is_dir(&self.folder.join(name)))
    }

    /// The name below the input of a full path, unless it leads outside.
    fn name_of(&self, parts: &[&str]) -> Option<String> {
        let mut plain = Vec::new();
        for &part in parts {
            if part == ".." {
                plain.pop();
            } else {
                plain.push(part);
            }
        }
        let (above, below) = plain.split_at_checked(self.above.len())?;
        self.above.iter().eq(above).then(|| below.join("/"))
    }

    fn parts<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        self.above.iter().map(String::as_str).chain(name.split('/')).collect()
    }

    fn parts_below<'a>(&'a self, below: &[&'a str]) -> Vec<&'a str> {
        self.above.iter().map(String::as_str).chain(below.iter().copied()).collect()
    }

    fn place<'a>(&'a self, name: &'a str) -> Place<'a> {
        let parts = self.parts(name);
        let is_domain = |end: &usize| {
            let is_named_so =
                parts[end - 1].starts_with(char::is_uppercase) || parts[*end] == "open";
            parts[end - 2] == "d" && (is_named_so || *end > self.above.len() + 1)
        };
        let is_loose = |end: &usize| {
            self.loose_domains
                .contains(&parts[..*end].iter().map(|&part| part.into()).collect::<Vec<String>>())
        };
        let domain = (2..parts.len())
            .rev()
            .find(is_domain)
            .or_else(|| (1..parts.len()).rev().find(is_loose));
        Place { parts, domain }
    }
}

pub(super) fn is_source(name: &str) -> bool {
    name.ends_with(".c") || name.ends_with(".h")
}

pub(super) fn last_part(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// LPC may leave out the `.c`.
fn with_extension(path: &str) -> String {
    if is_source(path) { path.into() } else { format!("{path}.c") }
}

fn spells_folder(parts: &[&str]) -> Option<usize> {
    let is_spells = |&index: &usize| {
        let is_in_open = index.checked_sub(1).is_some_and(|above| parts[above] == "open");
        parts[index] == "SPELLS" || (is_in_open && parts[index].eq_ignore_ascii_case("spells"))
    };
    (0..parts.len()).rev().find(is_spells)
}
