//! Writing an output folder without ever losing a user's work.
//!
//! A manifest in the folder holds the hash of each file that Spellwright wrote. New content is
//! staged in full before anything is replaced, and each file is then swapped by one rename.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path};

use rayon::prelude::*;
use spellwright_schema::OutputFile;
use xxhash_rust::xxh3::xxh3_64;

use crate::failure::Failure;
use crate::terminal::{self, counted};

const MANIFEST: &str = ".spellwright-manifest";
const MANIFEST_HEADER: &str = "# spellwright manifest, format 1";
const STAGE_PREFIX: &str = ".spellwright-stage-";

/// The hashes that each file may have. An interrupted write leaves two: before and after.
type Hashes<'a> = BTreeMap<&'a str, BTreeSet<u64>>;

/// How a folder differs from what it should hold.
pub(crate) struct Change<'a> {
    pub(crate) path: String,
    /// What is there now.
    pub(crate) old: Option<Vec<u8>>,
    /// What should be; nothing for a file of ours that is no longer made.
    pub(crate) new: Option<&'a [u8]>,
}

fn cannot(verb: &str, path: &Path) -> impl Fn(io::Error) -> Failure {
    move |cause| Failure::new(format!("cannot {verb} {}: {cause}", path.display()))
}

/// Git may turn line ends on checkout, which is no edit.
fn hash(bytes: &[u8]) -> u64 {
    if !bytes.contains(&b'\r') {
        return xxh3_64(bytes);
    }
    xxh3_64(&bytes.iter().copied().filter(|&byte| byte != b'\r').collect::<Vec<_>>())
}

fn stays_inside(path: &str) -> bool {
    let plain =
        |part| matches!(part, Component::Normal(name) if !name.eq_ignore_ascii_case(".git"));
    !path.is_empty() && !path.contains(['\\', ':', '\n']) && Path::new(path).components().all(plain)
}

fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, Failure> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some).map_err(cannot("write", path)),
    }
}

fn read_manifest(folder: &Path) -> Result<String, Failure> {
    let path = folder.join(MANIFEST);
    if folder.exists() && !folder.is_dir() {
        return Err(Failure::new(format!(
            "cannot write {}: it is a file, not a folder",
            folder.display()
        )));
    }
    let text = String::from_utf8_lossy(&read_if_there(&path)?.unwrap_or_default()).into_owned();
    if text.lines().next().is_some_and(|header| header != MANIFEST_HEADER) {
        return Err(Failure::new(format!(
            "{} is damaged or from a newer Spellwright",
            path.display()
        )));
    }
    Ok(text)
}

fn parse_manifest(text: &str) -> Hashes<'_> {
    let mut hashes = Hashes::new();
    for (digits, path) in
        text.lines().filter_map(|line| line.split_once("  ")).filter(|(_, path)| stays_inside(path))
    {
        hashes.entry(path).or_default().extend(u64::from_str_radix(digits, 16));
    }
    hashes
}

fn print_manifest(hashes: &Hashes<'_>) -> String {
    let lines = hashes
        .iter()
        .flat_map(|(path, all)| all.iter().map(move |hash| format!("{hash:016x}  {path}\n")));
    format!("{MANIFEST_HEADER}\n{}", lines.collect::<String>())
}

fn compare<'a>(
    folder: &Path,
    files: &'a [OutputFile],
    ours: &Hashes<'_>,
) -> Result<Vec<Change<'a>>, Failure> {
    let mut wanted: BTreeMap<&str, Option<&[u8]>> = ours.keys().map(|&path| (path, None)).collect();
    wanted.extend(files.iter().map(|file| (file.path.as_str(), Some(file.bytes.as_slice()))));
    let change = |(path, new): (&str, Option<&'a [u8]>)| {
        let old = read_if_there(&folder.join(path))?;
        Ok((old.as_deref().map(hash) != new.map(hash)).then(|| Change {
            path: path.into(),
            old,
            new,
        }))
    };
    let changes: Vec<_> = wanted.into_par_iter().map(change).collect();
    changes.into_iter().filter_map(Result::transpose).collect()
}

/// What writing `files` would change in `folder`, in path order.
pub(crate) fn changes<'a>(
    folder: &Path,
    files: &'a [OutputFile],
) -> Result<Vec<Change<'a>>, Failure> {
    compare(folder, files, &parse_manifest(&read_manifest(folder)?))
}

/// Makes `folder` hold `files`, and removes those that an earlier run wrote and this one does not.
/// A file edited since is replaced only with `force`; one that Spellwright never wrote, never.
pub(crate) fn write(folder: &Path, files: &[OutputFile], force: bool) -> Result<(), Failure> {
    if let Some(file) = files.iter().find(|file| !stays_inside(&file.path)) {
        return Err(Failure::new(format!(
            "`{}` is not a path inside the output folder",
            file.path
        )));
    }
    terminal::with_progress("Writing", || {
        if folder.symlink_metadata().is_ok() {
            update(folder, files, force)
        } else {
            create(folder, files)
        }
    })
}

fn hashes_of(files: &[OutputFile]) -> Hashes<'_> {
    files.iter().map(|file| (file.path.as_str(), [hash(&file.bytes)].into())).collect()
}

fn stage_in(parent: &Path, folder: &Path) -> Result<tempfile::TempDir, Failure> {
    // The library's own error names the temporary folder, which would only confuse.
    let staged = tempfile::Builder::new().prefix(STAGE_PREFIX).tempdir_in(parent);
    staged.map_err(|error| cannot("write", folder)(error.kind().into()))
}

fn stage(stage: &Path, folder: &Path, files: &[(&str, &[u8])]) -> Result<(), Failure> {
    let parents: BTreeSet<_> =
        files.iter().filter_map(|(path, _)| Path::new(path).parent()).collect();
    for parent in parents {
        fs::create_dir_all(stage.join(parent)).map_err(cannot("write", &folder.join(parent)))?;
    }
    files.par_iter().try_for_each(|(path, bytes)| {
        fs::write(stage.join(path), bytes).map_err(cannot("write", &folder.join(path)))
    })
}

/// A new folder appears whole, by one rename.
fn create(folder: &Path, files: &[OutputFile]) -> Result<(), Failure> {
    let parent =
        folder.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(parent).map_err(cannot("write", folder))?;
    let temporary = stage_in(parent, folder)?;
    let staged = temporary.path().join("new");
    let manifest = print_manifest(&hashes_of(files));
    let contents = files.iter().map(|file| (file.path.as_str(), file.bytes.as_slice()));
    stage(&staged, folder, &contents.chain([(MANIFEST, manifest.as_bytes())]).collect::<Vec<_>>())?;
    fs::rename(staged, folder).map_err(cannot("write", folder))
}

fn update(folder: &Path, files: &[OutputFile], force: bool) -> Result<(), Failure> {
    let old_manifest = read_manifest(folder)?;
    let mut either = parse_manifest(&old_manifest);
    let changes = compare(folder, files, &either)?;
    refuse_to_lose_work(folder, &changes, &either, force)?;

    // A file that was there with the right content, but is not ours, stays not ours.
    let mut after = hashes_of(files);
    let is_changed =
        |path: &str| changes.binary_search_by(|change| change.path.as_str().cmp(path)).is_ok();
    after.retain(|path, _| either.contains_key(path) || is_changed(path));
    let manifest = print_manifest(&after);
    if changes.is_empty() && hash(manifest.as_bytes()) == hash(old_manifest.as_bytes()) {
        return Ok(());
    }
    after.iter().for_each(|(path, hashes)| either.entry(path).or_default().extend(hashes));
    let interim = print_manifest(&either);

    remove_abandoned_stages(folder);
    let temporary = stage_in(folder, folder)?;
    let staged = temporary.path();
    let contents = changes.iter().filter_map(|change| Some((change.path.as_str(), change.new?)));
    let manifests = [(MANIFEST, manifest.as_bytes()), (STAGE_PREFIX, interim.as_bytes())];
    stage(staged, folder, &contents.clone().chain(manifests).collect::<Vec<_>>())?;
    for parent in contents.filter_map(|(path, _)| Path::new(path).parent()).collect::<BTreeSet<_>>()
    {
        fs::create_dir_all(folder.join(parent)).map_err(cannot("write", &folder.join(parent)))?;
    }

    let place = |from: &str, to: &str| {
        fs::rename(staged.join(from), folder.join(to)).map_err(cannot("write", &folder.join(to)))
    };
    place(STAGE_PREFIX, MANIFEST)?;
    for change in changes.iter().filter(|change| change.new.is_some()) {
        place(&change.path, &change.path)?;
    }
    for change in changes.iter().filter(|change| change.new.is_none()) {
        let path = folder.join(&change.path);
        fs::remove_file(&path).map_err(cannot("remove", &path))?;
        // Folders left empty go too; the first that holds anything ends this.
        let _ = path
            .ancestors()
            .skip(1)
            .take_while(|&above| above != folder)
            .try_for_each(fs::remove_dir);
    }
    place(MANIFEST, MANIFEST)
}

fn refuse_to_lose_work(
    folder: &Path,
    changes: &[Change<'_>],
    ours: &Hashes<'_>,
    force: bool,
) -> Result<(), Failure> {
    let mut edited = Vec::new();
    for change in changes {
        let path = folder.join(&change.path);
        if let Some(link) =
            path.ancestors().take_while(|&above| above != folder).find(|above| above.is_symlink())
        {
            return Err(Failure::new(format!(
                "{} is a symbolic link, and output is never written through one",
                link.display()
            )));
        }
        match (&change.old, ours.get(change.path.as_str())) {
            (Some(_), None) => {
                return Err(Failure::new(format!(
                    "{} was not written by Spellwright and is never replaced; move it, or choose another folder",
                    path.display()
                )));
            }
            (Some(old), Some(hashes)) if !force && !hashes.contains(&hash(old)) => {
                edited.push(path)
            }
            _ => {}
        }
    }
    let Some(first) = edited.first() else { return Ok(()) };
    let others = if edited.len() > 1 {
        format!(" (and {})", counted(edited.len() - 1, "other file"))
    } else {
        String::new()
    };
    Err(Failure::new(format!(
        "{}{others} was edited since Spellwright wrote it, so nothing was written; move the edits into a source, or pass --force to replace them",
        first.display()
    )))
}

fn remove_abandoned_stages(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(STAGE_PREFIX.as_bytes()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
