//! Writing a pack in a server's own format.

use std::collections::BTreeMap;
use std::path::PathBuf;

use encoding_rs::{Encoding, UTF_8};
use serde::Deserialize;
use spellwright_schema::{Address, InputError, OutputFile, Pack};

use crate::report::Importance;
use crate::{ReadOptions, Report, fight_club, moongate, uox3};

/// A format that a pack can be exported to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExportTarget {
    /// A compendium of spells for the Fight Club and Game Master apps.
    FightClub,
    /// The SPELLS forms that a mudlib lacks.
    Lpc,
    /// A Moongate root.
    Moongate,
    /// A UOX3 `data` folder.
    Uox3,
}

/// The files of an export, and what they could not hold.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Export {
    /// The files, by their paths below the output folder. Onto a server, only those that change.
    pub files: Vec<OutputFile>,
    /// Each value that the format cannot hold.
    pub losses: Vec<Loss>,
    /// The records that the caller took out of the pack for their errors, for the report.
    pub left_out: Vec<Address>,
    /// The records that a part of a shard only refers to. Their files are not written.
    pub outside_input: Vec<Address>,
    /// The records that a server has and the pack lacks. They stay unless [`Onto::prune`] is set.
    pub only_on_server: Vec<Address>,
    /// What holds for the whole export, as sentences for the report.
    pub remarks: Vec<String>,
    /// The writer's own account of the losses, in place of a row for each.
    pub(crate) sections: Option<Report>,
    /// The encoding of each new file that is not in UTF-8, by its path.
    pub(crate) encodings: BTreeMap<String, &'static Encoding>,
}

/// A value that an export left out or changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// The record, such as "mobile `lich`".
    pub record: String,
    /// Its field. Losses are counted by this, so it holds no ids or indexes.
    pub field: String,
    /// The value, and what became of it.
    pub detail: String,
}

impl Export {
    /// Notes that the format cannot hold a value of a record.
    pub(crate) fn lose(
        &mut self,
        record: &dyn spellwright_schema::Record,
        field: &str,
        detail: impl Into<String>,
    ) {
        self.losses.push(Loss {
            record: record.address().to_string(),
            field: field.into(),
            detail: detail.into(),
        });
    }

    /// The encoding of one of its files that replaces none.
    pub fn encoding_of_new(&self, file: &OutputFile) -> &'static Encoding {
        self.encodings.get(&file.path).copied().unwrap_or(UTF_8)
    }

    /// Whether the losses are in order of what players would notice. The report then counts them
    /// by kind, in place of listing each.
    pub fn is_ranked(&self) -> bool {
        self.sections.is_some()
    }

    /// The text of the export's `report.md`.
    pub fn report(&self) -> String {
        let mut report = self.sections.clone().unwrap_or_default();
        let rows = self
            .losses
            .iter()
            .filter(|_| !self.is_ranked())
            .map(|loss| [loss.record.clone(), loss.field.clone(), loss.detail.clone()]);
        report.table(
            Importance::Loss,
            "What the format cannot hold",
            "",
            ["Record", "Field", "What became of it"],
            rows,
        );
        report.summary.push(format!(
            "{} files written; {} values left out or changed.",
            self.files.len(),
            self.losses.len()
        ));
        report.summary.extend(self.remarks.iter().cloned());
        report.table(
            Importance::Information,
            "Left to the rest of the shard",
            "The input refers to these, but they belong to other files. A change to one is not exported.",
            ["Record"],
            self.outside_input.iter().map(|address| [address.to_string()]),
        );
        report.left_out(&self.left_out);
        report.to_markdown(&Pack::default(), &[])
    }
}

/// Writes a pack that has no errors in a server's own format.
pub fn export(pack: &Pack, target: ExportTarget) -> Result<Export, InputError> {
    match target {
        ExportTarget::FightClub => fight_club::export(pack),
        ExportTarget::Moongate => moongate::export(pack),
        ExportTarget::Uox3 => uox3::export(pack),
        ExportTarget::Lpc => Ok(crate::lpc::export(pack)),
    }
}

/// A server's own folder, and how to edit it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Onto {
    /// The folder.
    pub folder: PathBuf,
    /// How its files are read.
    pub read_options: ReadOptions,
    /// Whether the records that the pack lacks are removed.
    pub prune: bool,
}

impl Onto {
    /// Edits that remove no record, to files that are read as their content suggests.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), read_options: ReadOptions::default(), prune: false }
    }
}

/// The files that change when a server's folder is edited to hold a pack. Nothing is written.
pub fn export_onto(pack: &Pack, target: ExportTarget, onto: &Onto) -> Result<Export, InputError> {
    match target {
        ExportTarget::FightClub => Err(InputError::Unusable(
            "a Fight Club compendium is written whole; use -o in place of --onto".into(),
        )),
        ExportTarget::Moongate => {
            moongate::export_onto(pack, &onto.folder, &onto.read_options.files, onto.prune)
        }
        ExportTarget::Uox3 => uox3::export_onto(pack, onto),
        ExportTarget::Lpc => crate::lpc::export_onto(pack, onto),
    }
}
