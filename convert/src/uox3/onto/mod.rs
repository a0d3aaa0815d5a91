//! Editing a server's own files so that they hold a pack's records.
//!
//! Only the blocks whose records differ are touched. The edited files are then read back, in
//! memory, and whatever still differs from the pack is a loss.

mod files;
mod lines;
mod plan;
mod removals;
mod scripts;
mod server;

use foldhash::{HashMap, HashSet};
use spellwright_schema::{InputError, Pack, Record, SourceFile};

use super::kinds::KINDS;
use super::server::{Library, Sources, is_outside_input};
use super::table::{Catalog, Context};
use super::write::blocks::{WrittenBlock, write_blocks};
use super::write::headers::ExistingHeaders;
use super::write::{comments, losses, totals};
use crate::{Export, Loss, Onto};
use files::{EditedFile, FileEdits};
use lines::BlockLine;
use plan::{Plan, ServerBlocks, Update};
use server::Server;

pub(crate) fn export_onto(pack: &Pack, onto: &Onto) -> Result<Export, InputError> {
    let server = Server::read(onto, pack)?;
    let library = Library::new(&server.sources, &KINDS, &server.options);
    let conventions = &library.conventions;
    let (old, _) = write_blocks(&server.pack, conventions, &ExistingHeaders::default())?;
    let server_blocks = ServerBlocks::new(&library, &old);

    let mut export = Export::default();
    let additive = totals::as_additions(pack, conventions, &mut export);
    let (new, catalog) = write_blocks(&additive, conventions, &server_blocks.headers())?;
    let plan = server_blocks.plan(pack, &new)?;
    let editor = Editor {
        onto,
        server: &server,
        library: &library,
        plan: &plan,
        pack: &additive,
        catalog: &catalog,
    };
    let Attempt { files, sources, again } = editor.best_attempt()?;

    if onto.prune && !plan.surplus.is_empty() {
        let edited = Library::new(&sources, &KINDS, &server.options);
        export.losses.extend(removals::broken_references(&library, &edited)?);
    }
    // One that stood where the server has its block was overridden, and the override went there.
    let left_out = plan.duplicates.iter().filter(|block| !server_blocks.has_in_same_file(block));
    export.losses.extend(left_out.map(|block| duplicate_loss(block)));
    let duplicates: HashSet<_> =
        plan.duplicates.iter().map(|block| block.placed.record.address()).collect();
    let was_exported = |record: &dyn Record| {
        !is_outside_input(&record.origin().file) && !duplicates.contains(&record.address())
    };
    losses::find(pack, again, was_exported, &mut export)?;
    for file in files {
        let on_disk = |file: &SourceFile| server.options.files.read_bytes(&file.path);
        file.encode_into(&mut export, on_disk, |text| editor.record_with(text))?;
    }
    export.only_on_server = plan.surplus.iter().map(|(address, _)| address.clone()).collect();
    export.only_on_server.extend(scripts::surplus(pack, &server.pack));
    Ok(export)
}

fn duplicate_loss(block: &WrittenBlock<'_>) -> Loss {
    let (header, path) = (&block.placed.header, &block.placed.path);
    Loss {
        record: block.placed.record.address().to_string(),
        field: "(duplicate)".into(),
        detail: format!(
            "[{header}] of {path} is not written, since another file has that header and the \
             server might use either; if it is the one that you want, put its values in the other"
        ),
    }
}

/// Carries out a plan, in memory.
struct Editor<'a> {
    onto: &'a Onto,
    server: &'a Server,
    library: &'a Library<'a>,
    plan: &'a Plan<'a>,
    /// What the plan's new blocks were written from.
    pack: &'a Pack,
    /// The headers of the pack's records.
    catalog: &'a Catalog,
}

/// The edited files, and the records that the server would read with them in place.
struct Attempt {
    files: Vec<EditedFile>,
    sources: Sources,
    again: Pack,
}

impl<'a> Editor<'a> {
    /// Changes as few lines as will do. Where a block's other lines would undo such a change, as
    /// two tags for one value can, the block takes the writer's order.
    fn best_attempt(&self) -> Result<Attempt, InputError> {
        let updates = &self.plan.updates;
        let minimal = self.attempt(&vec![false; updates.len()])?;
        let results = self.results(&minimal)?;
        let says = |update: &Update<'a>, body: &str| {
            lines::are_same(&self.readable_lines(update.new), &self.parse(update.new, body.lines()))
        };
        let failed: Vec<_> =
            updates.iter().zip(&results).map(|(it, body)| !says(it, body)).collect();
        if !failed.contains(&true) {
            return Ok(minimal);
        }
        // A value that the server cannot hold fails either way, and is no reason to move lines.
        let rewritten = self.attempt(&failed)?;
        let helped = self.results(&rewritten)?.into_iter().zip(results).zip(&failed);
        let helped: Vec<_> =
            helped.map(|((second, first), &failed)| failed && second != first).collect();
        match helped.contains(&true) {
            false => Ok(minimal),
            true if helped == failed => Ok(rewritten),
            true => self.attempt(&helped),
        }
    }

    /// `rewrites` says for each update whether its block takes the writer's order.
    fn attempt(&self, rewrites: &[bool]) -> Result<Attempt, InputError> {
        let mut edits = FileEdits::new(self.library);
        for (update, &is_rewritten) in self.plan.updates.iter().zip(rewrites) {
            let blocks =
                update.places.iter().map(|&(file, at)| &self.library.files[file].blocks[at]);
            let actual =
                self.parse(update.new, blocks.flat_map(|it| &it.entries).map(|it| it.line));
            let new = self.readable_lines(update.new);
            let changes = match is_rewritten {
                true => lines::rewriting_changes(&actual, &new),
                false => lines::minimal_changes(&actual, &self.readable_lines(update.old), &new),
            };
            edits.update(update, &changes);
        }
        if self.onto.prune {
            edits
                .remove(self.plan.surplus.iter().flat_map(|(_, places)| places).copied().collect());
        }
        let conventions = &self.library.conventions;
        let context = Context { conventions, catalog: self.catalog, dictionary: None };
        edits.append(self.plan.additions.iter().map(|&block| {
            let text = comments::commented_text(block, self.pack, context);
            let is_read = |line: &&str| {
                self.is_read(&BlockLine::new(line, block.placed.kind, &self.library.conventions))
            };
            (block, text.split_inclusive('\n').filter(is_read).collect())
        }));
        let mut files = edits.into_files()?;
        let kept = (!self.onto.prune).then(|| scripts::surplus(self.pack, &self.server.pack));
        let (kept, folder) = (kept.unwrap_or_default(), &self.onto.folder);
        files.extend(scripts::edited_files(self.pack, self.server, &kept, folder, conventions));

        let mut on_trial = self.server.options.files.with_new_log();
        for file in &files {
            on_trial.set_unsaved(&self.onto.folder.join(&file.name), file.text.as_str());
        }
        let sources = Sources::load(&self.onto.folder, &KINDS, &on_trial)?;
        let again = losses::read_back(&sources, Some(self.catalog.clone()), &self.server.options)?;
        Ok(Attempt { files, sources, again })
    }

    /// For each update, the writer's lines for what its block now holds.
    fn results(&self, attempt: &Attempt) -> Result<Vec<String>, InputError> {
        if self.plan.updates.is_empty() {
            return Ok(Vec::new());
        }
        let existing = ExistingHeaders::default();
        let (blocks, _) = write_blocks(&attempt.again, &self.library.conventions, &existing)?;
        let identity =
            |block: &WrittenBlock<'_>| (block.placed.key.clone(), block.placed.record.kind());
        let bodies: HashMap<_, _> = blocks.iter().map(|it| (identity(it), &it.body)).collect();
        let body = |update: &Update<'_>| bodies.get(&identity(update.new)).map(|&it| it.clone());
        Ok(self.plan.updates.iter().map(|update| body(update).unwrap_or_default()).collect())
    }

    fn parse<'t>(
        &self,
        block: &WrittenBlock<'_>,
        lines: impl Iterator<Item = &'t str>,
    ) -> Vec<BlockLine<'t>> {
        lines
            .filter(|line| !line.starts_with("//"))
            .map(|line| BlockLine::new(line, block.placed.kind, &self.library.conventions))
            .collect()
    }

    /// The lines of a block, without the tags that came after the server's release.
    fn readable_lines(&self, block: &'a WrittenBlock<'a>) -> Vec<BlockLine<'a>> {
        let mut lines = self.parse(block, block.body.lines());
        lines.retain(|line| self.is_read(line));
        lines
    }

    fn is_read(&self, line: &BlockLine<'_>) -> bool {
        let since = line.tag.and_then(|tag| tag.since.as_ref());
        since.is_none_or(|since| *since <= self.library.conventions.release)
    }

    /// Names a record that is written and has this text in its block.
    fn record_with(&self, text: &str) -> String {
        let updated = self.plan.updates.iter().map(|update| update.new);
        let mut written = updated.chain(self.plan.additions.iter().copied());
        let found = written.find(|block| block.text().contains(text));
        found.map_or("a record".into(), |block| block.placed.record.address().to_string())
    }
}
