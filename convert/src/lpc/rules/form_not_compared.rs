use std::fmt;

use spellwright_schema::{Diagnostic, Rule, Severity, Spell, SpellFact, SpellStatus};

use super::example::{FORM, FORM_PATH, OBJECT};

pub(super) static RULE: Rule = Rule::new(
    "form-not-compared",
    Severity::Note,
    "A form could not be held against the code of its spell.",
)
.explain(
    "No object has the form's verb, several have an equal claim to it, its only object is archived \
     or a template, or the object's figure could not be read. So the lack of a \
     `form-contradicts-object` proves nothing for this form.",
)
.bad(&[
    OBJECT,
    ("d/Moor/songs/mist.c", OBJECT.1),
    (FORM_PATH, "Name:   Mist\nCost:   20 mana\nSkills: Water, Illusion\n"),
])
.good(&[OBJECT, ("d/Moor/spells_old/mist.c", OBJECT.1), FORM]);

/// Why a comparison was not made. Each names the files concerned.
#[derive(PartialEq)]
pub(crate) enum Reason {
    NoObject,
    Ambiguous(Vec<String>),
    NotLive(SpellStatus, String),
    Unread(SpellFact, String),
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_NAMED: usize = 5;
        match self {
            Self::NoObject => write!(f, "no object in the input defines its verb"),
            Self::Ambiguous(files) => {
                let named = files[..files.len().min(MOST_NAMED)].join(", ");
                write!(f, "{} objects define its verb ({named})", files.len())
            }
            Self::NotLive(status, file) => write!(f, "the status of its object {file} is {status}"),
            Self::Unread(fact, file) => {
                write!(f, "the {} of {file} could not be read", super::fact_name(*fact))
            }
        }
    }
}

pub(crate) fn fault(form: &Spell, reason: &Reason) -> Diagnostic {
    let (path, help) = match reason {
        Reason::NoObject => {
            ("objects", "correct its verb or its Object, or remove it if the spell is gone")
        }
        Reason::Ambiguous(_) => ("objects", "name the right file in its Object field"),
        Reason::NotLive(..) => ("objects", "`--all-spells` compares it all the same"),
        Reason::Unread(SpellFact::Mana, _) => ("mana", "compare the two by hand"),
        Reason::Unread(..) => ("cast_delay", "compare the two by hand"),
    };
    let verb = form.verb.as_deref().unwrap_or_default();
    let message = format!("the form of `{verb}` was not compared with the code: {reason}");
    RULE.at(form.origin.span_of(path), message).help(help)
}
