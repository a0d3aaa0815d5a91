//! Reading inputs, one over the other, into a pack.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use spellwright_schema::internal::{OutputKind, OutputManifest};
use spellwright_schema::{Address, Diagnostic, Files, InputError, Kind, Limits, Pack};

use crate::report::Importance;
use crate::tabletop::Notes;
use crate::uox3::is_outside_input;
use crate::{Format, Project, ReadOptions, Report, presets};

/// What reading gave.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// Every record that could be read.
    pub pack: Pack,
    /// The faults found, in file order.
    pub diagnostics: Vec<Diagnostic>,
    /// What was read, assumed, kept and left.
    pub report: Report,
    /// The project whose settings apply to the first input, if there is one.
    pub project: Option<Project>,
    /// Whether the first input is that project itself, so that its `output` is meant.
    pub is_project: bool,
    /// The files and folders that the inputs stand for, in the order that they were read.
    pub sources: Vec<PathBuf>,
    /// The log of the files that were read.
    pub files: Files,
    /// The records that [`Reading::keep_sound_records`] took out of the pack.
    pub left_out: Vec<Address>,
    /// The Markdown notes among the inputs.
    #[doc(hidden)]
    pub notes: Notes,
}

/// Reads inputs in order and checks the result. Each is a pack, a project, a Moongate root, or a
/// legacy file or folder. `options` overrule those of a project's sources.
pub fn read(inputs: &[PathBuf], options: &ReadOptions) -> Result<Reading, InputError> {
    let files = options.files.with_new_log();
    let mut reading = Reading { files: files.clone(), ..Reading::default() };
    let mut sources = Vec::new();
    let common = ReadOptions { presets: Vec::new(), files, ..options.clone() };
    for (position, input) in inputs.iter().enumerate() {
        let (project, is_project) = plan(input, &common, &mut sources)?;
        if position == 0 {
            (reading.project, reading.is_project) = (project, is_project);
        }
    }
    let mut formats = Vec::new();
    for (path, options) in &sources {
        formats.push(format_of(path, options, !formats.is_empty())?);
    }
    // Presets join the last converted source, so that the hand tuning after it can patch them.
    let host = formats.iter().rposition(|&format| format != Format::Native).unwrap_or(0);
    if let Some((_, own)) = sources.get_mut(host) {
        *own = own
            .clone()
            .or(&ReadOptions { presets: options.presets.clone(), ..ReadOptions::default() });
    }
    let output = reading.project.as_ref().and_then(|project| project.output.clone());
    for ((path, mut options), format) in sources.into_iter().zip(formats) {
        options.earlier_pack = options.earlier_pack.or_else(|| output.clone());
        options.files.conventions = format.conventions();
        options.files.prefers_pack = options.from == Some(Format::Native);
        reading.read_source(&path, &options, format)?;
        presets::add(&mut reading, &options)?;
        reading.sources.push(path);
    }

    let own_name = reading
        .project
        .as_ref()
        .filter(|_| reading.is_project)
        .and_then(|project| project.name.clone());
    let name = &mut reading.pack.manifest.name;
    *name = own_name
        .or(Some(std::mem::take(name)).filter(|name| !name.is_empty()))
        .unwrap_or_else(|| name_of(inputs, &options.files));
    reading.diagnostics.extend(reading.files.encoding_findings());
    reading.diagnostics.extend(match &options.cache {
        Some(cache) => cache.check_pack(&reading, &options.files.limits),
        None => reading.pack.check(&options.files.limits),
    });
    reading.diagnostics.retain(|found| !reading.notes.explain(found));
    if !options.all_spells {
        reading.drop_findings_on_unused_spells();
    }
    Diagnostic::sort(&mut reading.diagnostics);
    Ok(reading)
}

/// Adds the sources that an input stands for. Returns its project, and whether it is that project.
fn plan(
    input: &Path,
    options: &ReadOptions,
    sources: &mut Vec<(PathBuf, ReadOptions)>,
) -> Result<(Option<Project>, bool), InputError> {
    let files = &options.files;
    files.canonicalize(input)?;
    let own_file = Project::file_at(input, files);
    let file = own_file.clone().or_else(|| Project::file_above(input, files));
    let project = file.map(|file| Project::load(&file, files)).transpose()?;
    let listed = project.as_ref().map_or(&[][..], |project| &project.sources);
    if own_file.is_some() && !listed.is_empty() {
        sources.extend(
            listed
                .iter()
                .map(|source| (source.path.clone(), options.clone().or(&source.options()))),
        );
        return Ok((project, true));
    }
    // A project with no sources is about the folder that it is in.
    let folder = input.parent().filter(|_| own_file.as_deref() == Some(input));
    let input =
        folder.map_or(
            input,
            |folder| if folder.as_os_str().is_empty() { Path::new(".") } else { folder },
        );
    let same = |path: &Path| files.canonicalize(path).ok() == files.canonicalize(input).ok();
    let listed_options =
        listed.iter().find(|source| same(&source.path)).map(|source| source.options());
    sources.push((input.to_owned(), options.clone().or(&listed_options.unwrap_or_default())));
    Ok((project, own_file.is_some()))
}

fn format_of(path: &Path, options: &ReadOptions, is_later: bool) -> Result<Format, InputError> {
    options.files.canonicalize(path)?;
    match options.from {
        Some(format) => Ok(format),
        None => Format::recognise(path, options, is_later)?.ok_or_else(|| nothing_to_read(path)),
    }
}

fn nothing_to_read(path: &Path) -> InputError {
    if let Ok(Some(manifest)) = OutputManifest::read(path) {
        let hint =
            if manifest.kind == OutputKind::Pack { "; `--from native` reads that" } else { "" };
        return InputError::Unusable(format!(
            "nothing to read in {}: it holds no source, only {} that Spellwright wrote{hint}",
            path.display(),
            manifest.kind
        ));
    }
    InputError::Unusable(format!(
        "nothing to read in {}: it holds no pack, project, UOX3 definitions, Moongate data, SPELLS forms or tables",
        path.display()
    ))
}

fn name_of(inputs: &[PathBuf], files: &Files) -> String {
    let first = inputs.first().and_then(|input| files.canonicalize(input).ok()).unwrap_or_default();
    let named = if Project::file_at(&first, files).as_ref() == Some(&first) {
        first.parent().unwrap_or(&first)
    } else {
        &first
    };
    let name = if files.is_dir(named) { named.file_name() } else { named.file_stem() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

impl Reading {
    fn read_source(
        &mut self,
        path: &Path,
        options: &ReadOptions,
        format: Format,
    ) -> Result<(), InputError> {
        if format != Format::Lpc && !options.exclude.is_empty() {
            let path = path.display();
            let message = format!("`exclude` applies only to LPC sources, and {path} is not one");
            return Err(InputError::Unusable(message));
        }
        let Some(reader) = format.reader() else { return self.layer(path, options) };
        let new = reader(path, options)?;
        if new.pack.is_empty() && new.diagnostics.is_empty() {
            return Err(nothing_to_read(path));
        }
        self.diagnostics.extend(new.diagnostics);
        self.report.append(new.report);
        self.notes.append(new.notes);
        self.add_records(new.pack);
        Ok(())
    }

    fn layer(&mut self, path: &Path, options: &ReadOptions) -> Result<(), InputError> {
        let is_later = !self.pack.is_empty();
        let loaded = self.pack.layer(path, &options.files)?;
        if loaded.files == 0 {
            return Err(nothing_to_read(path));
        }
        let role = if is_later { ", laid over the sources before it" } else { "" };
        let files = if loaded.files == 1 { "file" } else { "files" };
        let real = options.files.canonicalize(path)?;
        let name = real.file_name().unwrap_or_default().display();
        self.report
            .summary
            .push(format!("{name}: {} {files} in Spellwright's own format{role}.", loaded.files));
        self.report.files_read += loaded.files;
        self.report.not_read.extend(loaded.not_read);
        self.diagnostics.extend(loaded.diagnostics);
        Ok(())
    }

    /// A converted record is whole, so it replaces an earlier one of its id. A system is kept as
    /// it was, since two sources may add spells to one.
    fn add_records(&mut self, mut new: Pack) {
        if self.pack.is_empty() && self.pack.scripts.is_empty() && self.pack.scenarios.is_empty() {
            new.manifest.name = [&self.pack, &new]
                .map(|pack| &pack.manifest.name)
                .into_iter()
                .max()
                .cloned()
                .unwrap_or_default();
            self.pack = new;
            return;
        }
        new.systems.retain(|system| self.pack.systems.iter().all(|old| old.name != system.name));
        // What a part of a shard only refers to must not replace the earlier source's own.
        let present: HashSet<_> = self.pack.all_records().iter().map(|it| it.address()).collect();
        new.retain(|it| !(is_outside_input(&it.origin().file) && present.contains(&it.address())));
        let arriving: HashSet<_> =
            new.all_records().iter().map(|record| record.address()).collect();
        let mut replaced = Vec::new();
        self.pack.retain(|record| {
            let stays = record.kind() == Kind::System || !arriving.contains(&record.address());
            replaced.extend(
                (!stays).then(|| [record.address().to_string(), record.origin().file.to_string()]),
            );
            stays
        });
        let intro = "A later source has a record of the same id, and the pack holds that one.";
        self.report.table(
            Importance::Decision,
            "Replaced by a later source",
            intro,
            ["Record", "From"],
            replaced,
        );
        self.pack.append(new);
    }

    /// Errors stay, since they keep a record out of the pack.
    fn drop_findings_on_unused_spells(&mut self) {
        let unused = self.pack.spells.iter().filter(|spell| !spell.is_live());
        let unused: HashSet<_> = unused.map(spellwright_schema::Record::address).collect();
        self.diagnostics.retain(|found| {
            found.is_error() || found.record.as_ref().is_none_or(|it| !unused.contains(it))
        });
    }

    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Leaves out the records with errors and those that depend on them, and reports which.
    /// Returns how many went.
    pub fn keep_sound_records(&mut self, limits: &Limits) -> usize {
        if !self.has_errors() {
            return 0;
        }
        let removed = self.pack.remove_unsound(&self.diagnostics, limits);
        self.report.left_out(&removed);
        self.left_out = removed;
        self.left_out.len()
    }
}

impl Report {
    /// Names the records that errors kept out of the output.
    pub(crate) fn left_out(&mut self, records: &[Address]) {
        let intro = "Each has an error, or refers to a record that has one.";
        let rows = records.iter().map(|address| [address.to_string()]);
        self.table(Importance::Loss, "Left out", intro, ["Record"], rows);
    }
}
