//! Loading the text of a shard.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use spellwright_schema::{Files, InputError, SourceFile};

use super::layout::{FoundFile, Layout};
use super::{Category, Kinds, dictionary, priority};

/// The files in `js` that list the scripts, those of graphics, and those of item types.
pub(crate) const SCRIPT_FILES: [&str; 3] =
    ["jse_fileassociations.scp", "jse_objectassociations.scp", "jse_typeassociations.scp"];

/// One definition file, decoded.
pub(crate) struct Source {
    pub(crate) file: Arc<SourceFile>,
    /// The folder of `dfndata` that it is in, if it is in one.
    pub(crate) category: Option<Category>,
    /// Its path below that folder, without `.dfn`.
    pub(crate) group: Arc<str>,
    /// Whether it is part of the input. The files around an input are read for references only.
    pub(crate) is_input: bool,
}

/// The text of all that is read of a shard.
#[derive(Default)]
pub(crate) struct Sources {
    /// In the byte order of their paths, unless a `priority.nfo` gives another.
    pub(crate) definitions: Vec<Source>,
    pub(crate) dictionary: Option<Arc<SourceFile>>,
    /// Whether the dictionaries are named as before release 0.99.4.
    pub(crate) has_old_dictionary: bool,
    /// `jse_fileassociations.scp`.
    pub(crate) scripts: Option<Arc<SourceFile>>,
    /// `jse_objectassociations.scp`.
    pub(crate) graphic_scripts: Option<Arc<SourceFile>>,
    /// `jse_typeassociations.scp`.
    pub(crate) type_scripts: Option<Arc<SourceFile>>,
    pub(crate) ini: Option<Arc<SourceFile>>,
    /// The paths below `js` of the scripts that are there.
    pub(crate) script_files: BTreeSet<String>,
    /// Each `priority.nfo` of the input.
    pub(crate) priorities: Vec<Arc<SourceFile>>,
    /// Files in `dfndata` that look like definitions, and that the server passes over.
    pub(crate) overlooked: Vec<Arc<SourceFile>>,
    /// The rest of the input, with the reasons.
    pub(crate) not_read: BTreeSet<(String, String)>,
}

impl Sources {
    /// Reads the definitions in or around `input`, and the files that explain them.
    pub(crate) fn load(input: &Path, kinds: &Kinds, files: &Files) -> Result<Self, InputError> {
        let layout = Layout::new(input, kinds, files)?;
        let read = |(path, name): (PathBuf, String)| files.read(&path, name);
        let companion = |names: &[&str]| layout.companion(&[names]).map(read).transpose();
        let wanted = layout.definitions()?;
        let read_companions = || -> Result<Self, InputError> {
            let ini = companion(&["uox.ini"])?;
            let mut dictionaries = dictionary::candidates(&layout, ini.as_deref()).map(read);
            let is_empty = |file: &Arc<SourceFile>| !file.text.contains('=');
            Ok(Self {
                dictionary: dictionaries.find(|it| !it.as_ref().is_ok_and(is_empty)).transpose()?,
                has_old_dictionary: dictionary::is_old(&layout),
                script_files: layout.script_files(),
                scripts: companion(&["js", SCRIPT_FILES[0]])?,
                graphic_scripts: companion(&["js", SCRIPT_FILES[1]])?,
                type_scripts: companion(&["js", SCRIPT_FILES[2]])?,
                ini,
                ..Self::default()
            })
        };
        let (sources, definitions) = rayon::join(read_companions, || {
            wanted.par_iter().map(|file| file.read(files)).collect::<Vec<_>>()
        });
        let mut sources = sources?;
        sources.definitions = definitions.into_iter().collect::<Result<_, _>>()?;
        sources.priorities = priority::apply(&mut sources.definitions, kinds, files)?;
        let all = sources.definitions.iter().map(|source| &source.file).chain(sources.companions());
        sources.not_read = layout.not_read(&all.map(|file| &*file.path).collect::<Vec<_>>());
        let overlooked = sources.not_read.iter().filter_map(|(name, _)| layout.overlooked(name));
        // An unreadable one is in `not_read` already.
        let read_aside =
            |(path, name): (PathBuf, String)| files.with_new_log().read(&path, name).ok();
        sources.overlooked = overlooked.filter_map(read_aside).collect();
        Ok(sources)
    }

    /// The files that were read, other than the definitions.
    fn companions(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        [&self.dictionary, &self.scripts, &self.graphic_scripts, &self.type_scripts, &self.ini]
            .into_iter()
            .flatten()
            .chain(&self.priorities)
    }

    pub(crate) fn files_read(&self) -> usize {
        self.definitions.iter().filter(|source| source.is_input).count() + self.companions().count()
    }

    /// Files in memory, each named by its path below `dfndata`.
    pub(crate) fn of_files(files: impl IntoIterator<Item = Arc<SourceFile>>) -> Self {
        let source = |file: Arc<SourceFile>| {
            let category = file.name.split('/').next().and_then(Category::of_folder);
            Source { group: group_of(&file.name, category), category, is_input: true, file }
        };
        Self { definitions: files.into_iter().map(source).collect(), ..Self::default() }
    }
}

impl FoundFile {
    fn read(&self, files: &Files) -> Result<Source, InputError> {
        Ok(Source {
            file: files.read(&self.path, &self.name)?,
            category: self.category,
            group: group_of(&self.below_root, self.category),
            is_input: self.is_input,
        })
    }
}

fn group_of(below_root: &str, category: Option<Category>) -> Arc<str> {
    let path = category.and(below_root.split_once('/')).map_or(below_root, |(_, rest)| rest);
    path.rsplit_once('.').map_or(path, |(stem, _)| stem).into()
}
