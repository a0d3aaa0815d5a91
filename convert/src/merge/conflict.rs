//! What a merge could not settle.

use std::fmt;

use serde::Serialize;
use spellwright_schema::Value;

use super::Three;

/// Changes by the two sides that cannot both hold.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Conflict {
    /// The kind of record, or `script` or `scenario`.
    pub kind: &'static str,
    /// Its id in the merged pack, or a file's path.
    pub id: String,
    /// The dotted path of the field, unless the conflict is about the whole record.
    pub field: Option<String>,
    /// What happened.
    pub reason: Reason,
    /// The field or record in each input; `None` where it is unset or absent.
    #[serde(flatten)]
    pub values: Three<Option<Value>>,
    /// For [`Reason::StillUsed`], the records that name it, each as `kind id`.
    pub used_by: Vec<String>,
}

/// The cause of a [`Conflict`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The sides changed it differently.
    BothChanged,
    /// The sides added different records with one id.
    BothAdded,
    /// The sides have different records with one number.
    SameNumber,
    /// One side removed the record and the other changed it.
    RemovedAndChanged,
    /// One side removed the record and the other uses it. It stays, so that the pack is sound.
    StillUsed,
    /// MINE took a value away that the record now inherits, so the inherited value stays.
    NowInherited,
}

impl Conflict {
    /// What happened and what the merged pack holds, as a sentence without its subject.
    pub fn explanation(&self) -> String {
        let (remover, other) =
            if self.values.mine.is_none() { ("MINE", "THEIRS") } else { ("THEIRS", "MINE") };
        match self.reason {
            Reason::BothChanged => "changed on both sides; kept MINE".into(),
            Reason::BothAdded => "added on both sides, differently; kept MINE".into(),
            Reason::SameNumber => "two different records have this number; kept MINE".into(),
            Reason::RemovedAndChanged => {
                format!("removed in {remover} and changed in {other}; kept MINE")
            }
            Reason::StillUsed => {
                const MOST_NAMED: usize = 5;
                let (named, rest) = self.used_by.split_at(self.used_by.len().min(MOST_NAMED));
                let rest = (!rest.is_empty()).then(|| format!(" and {} more", rest.len()));
                let users = named.join(", ") + &rest.unwrap_or_default();
                format!("removed in {remover} but used by {users}; kept the record")
            }
            Reason::NowInherited => {
                "MINE cannot be kept, as THEIRS has the record inherit this; edit its base".into()
            }
        }
    }

    /// Each input's value on one line, as TOML.
    pub fn written_values(&self) -> Three<String> {
        let written =
            |value: &Option<Value>| value.as_ref().map_or("(none)".into(), Value::to_string);
        self.values.each_ref().map(written)
    }
}

/// What it is about: `mobile lich, skills.magery`.
impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.id)?;
        self.field.iter().try_for_each(|field| write!(f, ", {field}"))
    }
}
