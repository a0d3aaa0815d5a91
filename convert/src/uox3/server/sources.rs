//! Loading the text of a shard.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use spellwright_schema::{Files, InputError, SourceFile};

use super::layout::{FoundFile, Layout};
use super::{Category, Kinds};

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
    /// In the byte order of their paths.
    pub(crate) definitions: Vec<Source>,
    pub(crate) dictionary: Option<Arc<SourceFile>>,
    /// `jse_fileassociations.scp`.
    pub(crate) scripts: Option<Arc<SourceFile>>,
    /// `jse_objectassociations.scp`.
    pub(crate) graphic_scripts: Option<Arc<SourceFile>>,
    /// `jse_typeassociations.scp`.
    pub(crate) type_scripts: Option<Arc<SourceFile>>,
    pub(crate) ini: Option<Arc<SourceFile>>,
    /// The rest of the input, with the reasons.
    pub(crate) not_read: BTreeSet<(String, String)>,
}

impl Sources {
    /// Reads the definitions in or around `input`, and the files that explain them.
    pub(crate) fn load(input: &Path, kinds: &Kinds, files: &Files) -> Result<Self, InputError> {
        let layout = Layout::new(input, kinds, files)?;
        let companions = [
            &[&["dictionaries", "dictionary.ENG"][..], &["dictionaries", "dictionary.ENU"]][..],
            &[&["js", SCRIPT_FILES[0]]],
            &[&["js", SCRIPT_FILES[1]]],
            &[&["js", SCRIPT_FILES[2]]],
            &[&["uox.ini"]],
        ]
        .map(|candidates| layout.companion(candidates));
        let wanted = layout.definitions()?;
        let read_companions = || -> Result<Vec<_>, InputError> {
            let read = |(path, name): &(PathBuf, String)| files.read(path, name);
            companions.iter().map(|found| found.as_ref().map(read).transpose()).collect()
        };
        let not_read = || {
            let companions = companions.iter().flatten().map(|(path, _)| path.as_path());
            let paths = wanted.iter().map(|file| file.path.as_path()).chain(companions);
            layout.not_read(&paths.collect::<Vec<_>>())
        };
        let ((companions, not_read), definitions) = rayon::join(
            || (read_companions(), not_read()),
            || wanted.par_iter().map(|file| file.read(files)).collect::<Vec<_>>(),
        );
        let definitions = definitions.into_iter().collect::<Result<_, _>>()?;
        let [dictionary, scripts, graphic_scripts, type_scripts, ini] =
            companions?.try_into().unwrap_or_default();
        Ok(Self { definitions, dictionary, scripts, graphic_scripts, type_scripts, ini, not_read })
    }

    pub(crate) fn files_read(&self) -> usize {
        let companions =
            [&self.dictionary, &self.scripts, &self.graphic_scripts, &self.type_scripts, &self.ini]
                .into_iter()
                .flatten();
        self.definitions.iter().filter(|source| source.is_input).count() + companions.count()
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
