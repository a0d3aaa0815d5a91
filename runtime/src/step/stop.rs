//! Why work stops early.

use compact_str::CompactString;
use spellwright_schema::EvalError;

use crate::status::StatusId;
use crate::{Refusal, SpellId};

pub(crate) type Done<T = ()> = Result<T, Stop>;

/// Boxed, so that the `Result` that every function returns stays small.
#[derive(Clone, Debug)]
pub(crate) enum Stop {
    /// The rules refuse. What the step did so far is kept.
    Refused(Box<Refused>),
    /// A formula or a script failed. The whole step is rolled back.
    Fault(Box<Fault>),
}

#[derive(Clone, Debug)]
pub(crate) struct Refused {
    pub(crate) reason: Refusal,
    pub(crate) cliloc: Option<u32>,
    pub(crate) text: Option<CompactString>,
}

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) message: String,
    pub(crate) spell: Option<SpellId>,
    pub(crate) status: Option<StatusId>,
}

impl Stop {
    #[cold]
    pub(crate) fn fault(message: impl Into<String>) -> Self {
        Self::Fault(Box::new(Fault { message: message.into(), spell: None, status: None }))
    }

    #[cold]
    pub(crate) fn overflow() -> Self {
        Self::fault(EvalError::Overflow.to_string())
    }

    /// A refusal with a cliloc or words of its own, where those are given.
    pub(crate) fn worded(mut self, cliloc: Option<u32>, text: Option<CompactString>) -> Self {
        if let Self::Refused(refused) = &mut self {
            refused.cliloc = cliloc.or(refused.cliloc);
            refused.text = text.or(refused.text.take());
        }
        self
    }

    /// Names the spell and the status at fault, unless those further in are named already.
    pub(crate) fn blaming(mut self, spell: Option<SpellId>, status: Option<StatusId>) -> Self {
        if let Self::Fault(fault) = &mut self {
            fault.spell = fault.spell.or(spell);
            fault.status = fault.status.or(status);
        }
        self
    }
}

impl From<Refusal> for Stop {
    #[cold]
    #[inline(never)]
    fn from(reason: Refusal) -> Self {
        Self::Refused(Box::new(Refused { reason, cliloc: reason.cliloc(), text: None }))
    }
}

/// Refuses unless something holds.
#[inline]
pub(crate) fn ensure(holds: bool, otherwise: Refusal) -> Done {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}
