//! Where files stand in a mudlib: their domains, and the paths that LPC knows them by.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use spellwright_schema::Files;
use spellwright_schema::internal::slug;

use super::paths;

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
    /// The names of the LPC files, in the order of their ids.
    sources: IndexSet<String, foldhash::fast::RandomState>,
    by_last_part: OnceLock<HashMap<String, Vec<FileId>>>,
}

/// An LPC file of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct FileId(u32);

impl FileId {
    /// Its place among the input's LPC files.
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a path in a form or an object leads to.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Resolved {
    Source(FileId),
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
            sources: IndexSet::default(),
            by_last_part: OnceLock::new(),
        }
    }

    /// Learns of an LPC file, and says whether its name is new.
    pub(super) fn add_source(&mut self, name: String) -> bool {
        self.sources.insert(name)
    }

    /// Learns of any other file.
    pub(super) fn add_text(&mut self, name: &str) {
        if self.is_in_spells(name) {
            let parts = self.parts(name);
            let open = spells_folder(&parts).and_then(|spells| spells.checked_sub(1));
            let open = open.filter(|&open| open > 1 && ["open", "private"].contains(&parts[open]));
            let domain = open.map(|open| parts[..open].iter().map(|&part| part.into()).collect());
            self.loose_domains.extend(domain);
        }
    }

    pub(super) fn has_source(&self) -> bool {
        self.sources.iter().any(|name| name.ends_with(".c"))
    }

    pub(super) fn sources(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.sources.len() as u32).map(FileId)
    }

    /// A source file's path below the input.
    pub(super) fn name(&self, file: FileId) -> &str {
        &self.sources[file.index()]
    }

    pub(super) fn is_header(&self, file: FileId) -> bool {
        self.name(file).ends_with(".h")
    }

    /// The guild that a file's folders name.
    pub(super) fn guild(&self, name: &str) -> Option<String> {
        // A `guild` folder with a `spells` folder is one guild. Its other folders are its parts,
        // unless they have spells of their own.
        let has_spells = |folder: &str| self.files.is_dir(&self.folder.join(folder).join("spells"));
        let in_one_guild = name.split_once("/guild/").and_then(|(above, below)| {
            let guild = format!("{above}/guild");
            let part = format!("{guild}/{}", below.split_once('/')?.0);
            (!self.is_in_spells(name) && has_spells(&guild) && !has_spells(&part)).then_some(part)
        });
        let name = in_one_guild.as_deref().unwrap_or(name);
        let folders =
            if self.is_in_spells(name) { self.own_folders(name) } else { self.all_folders(name) };
        paths::guild(&folders).map(Into::into)
    }

    /// Whether a form stands in a folder such as `SPELLS/old`.
    pub(super) fn is_archived_form(&self, name: &str) -> bool {
        self.is_in_spells(name) && paths::is_archived(&self.own_folders(name))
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
    pub(super) fn namesakes(&self, path: &str) -> &[FileId] {
        let index = self.by_last_part.get_or_init(|| {
            let mut index: HashMap<String, Vec<FileId>> = HashMap::default();
            for file in self.sources() {
                index.entry(last_part(self.name(file)).into()).or_default().push(file);
            }
            index
        });
        index.get(last_part(&with_extension(path))).map_or(&[], Vec::as_slice)
    }

    fn source(&self, name: &str) -> Option<FileId> {
        self.sources.get_index_of(name).map(|index| FileId(index as u32))
    }

    /// The source file that the driver would load for a path in the code of `from`.
    pub(super) fn find(&self, path: &str, from: FileId) -> Option<FileId> {
        self.readings(path, self.name(from), false).iter().find_map(|(_, name)| self.source(name))
    }

    /// The names below the input that a folder's path in the code of `from` may mean.
    pub(super) fn folders(&self, path: &str, from: FileId) -> Vec<String> {
        let readings = self.readings(&format!("{path}/any"), self.name(from), false);
        readings.iter().map(|(_, name)| folder_of(name).into()).collect()
    }

    /// What a path leads to when a person wrote it in the file `from`.
    pub(super) fn resolve(&self, path: &str, from: &str) -> Resolved {
        let mut outcome = Resolved::Unknown;
        for (folder, name) in self.readings(path, from, true) {
            if let Some(found) = self.source(&name) {
                return Resolved::Source(found);
            }
            let is_folder = path.ends_with('/')
                || self.files.is_dir(&self.folder.join(name.trim_end_matches(".c")));
            // A file that is absent from a folder that the input holds is missing.
            if !is_folder
                && self.holds_folder(&folder.iter().map(String::as_str).collect::<Vec<_>>())
            {
                outcome = Resolved::Missing;
            }
        }
        // A bare file name is a fair way to name the only file that has it.
        match Some(path).filter(|path| !path.contains('/')).map(|path| self.namesakes(path)) {
            Some([only]) => Resolved::Source(*only),
            _ => outcome,
        }
    }

    /// The names below the input that a path may mean. A loose reading, for what a person wrote,
    /// also starts from the domain, and gives the folder from which each name starts.
    fn readings(&self, path: &str, from: &str, is_loose: bool) -> Vec<(Vec<String>, String)> {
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
        // Each reading is a folder, and the steps from it.
        let readings = match (is_absolute, &steps[..]) {
            (false, _) => {
                let beside = (place.parts[..place.parts.len() - 1].to_vec(), &steps[..]);
                let in_domain = is_loose.then(|| (domain.to_vec(), &steps[..]));
                [beside].into_iter().chain(in_domain).collect()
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
        let named = |(folder, rest): (Vec<&str>, &[&str])| {
            let start = folder.iter().filter(|_| is_loose).map(|&part| part.into()).collect();
            Some((start, self.name_of(&[&folder, rest].concat())?))
        };
        readings.into_iter().filter_map(named).collect()
    }

    fn holds_folder(&self, parts: &[&str]) -> bool {
        let is_above =
            self.above.iter().map(String::as_str).take(parts.len()).eq(parts.iter().copied());
        is_above
            || self.name_of(parts).is_some_and(|name| self.files.is_dir(&self.folder.join(name)))
    }

    /// The name below the input of a full path, unless it leads outside.
    fn name_of(&self, parts: &[&str]) -> Option<String> {
        let plain = without_dots(parts.iter().copied());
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

pub(super) fn folder_of(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The parts of a path, with each `..` applied and each empty part or `.` dropped.
pub(super) fn without_dots<'a>(parts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut plain = Vec::new();
    for part in parts {
        match part {
            "" | "." => {}
            ".." => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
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
