//! Errors as values, and the guard that keeps a panic from crossing into C.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use spellwright_runtime::{Refusal, RestoreError};

/// How a call ended. After any but `SW_STATUS_OK`, `sw_last_error` says why.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwStatus {
    /// It was done.
    Ok = 0,
    /// The rules refuse it. That is part of the game, and is also an event.
    Refused = 1,
    /// A pointer is null, or a text or a number is not what the call takes.
    BadArgument = 2,
    /// The pack cannot be read, or has errors.
    BadPack = 3,
    /// A save or a mobile's record cannot be restored.
    BadSave = 4,
    /// The call was done, but an answer of `ask` could not be read and counted as null.
    BadAnswer = 5,
    /// The engine was called from one of its own callbacks.
    Busy = 6,
    /// A bug in the library. An engine that gives this can only be freed.
    Panic = 7,
}

pub(crate) struct Failure(pub(crate) SwStatus, String);

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl SwStatus {
    pub(crate) fn because(self, reason: impl Display) -> Failure {
        Failure(self, reason.to_string())
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        SwStatus::Refused.because(refusal)
    }
}

impl From<RestoreError> for Failure {
    fn from(error: RestoreError) -> Self {
        SwStatus::BadSave.because(error)
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why the last call that failed on this thread did so. It is valid until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn sw_last_error() -> *const c_char {
    LAST_ERROR.try_with(|error| error.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of an exported function.
pub(crate) fn guard(work: impl FnOnce() -> Outcome) -> SwStatus {
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(SwStatus::Panic.because(format_args!("a bug in Spellwright: {text}")))
    });
    let Err(Failure(status, message)) = outcome else { return SwStatus::Ok };
    // This fails only while the thread is exiting, when nothing can ask for the message.
    let _ = LAST_ERROR.try_with(|error| error.replace(c_string(message)));
    status
}

pub(crate) fn c_string(mut text: String) -> CString {
    text.retain(|letter| letter != '\0');
    CString::new(text).unwrap_or_default()
}

/// An argument that must not be null.
pub(crate) fn given<T>(argument: Option<T>, name: &str) -> Outcome<T> {
    argument.ok_or_else(|| SwStatus::BadArgument.because(format_args!("`{name}` is null")))
}

/// Stores the result of `work`, which is not run if there is nowhere to store it.
pub(crate) fn give<T>(
    out: Option<&mut MaybeUninit<T>>,
    work: impl FnOnce() -> Outcome<T>,
) -> Outcome {
    given(out, "out")?.write(work()?);
    Ok(())
}

/// # Safety
/// `pointer` is null, or a NUL-terminated string that outlives `'a`.
pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a str> {
    // SAFETY: the caller's promise.
    let text = given((!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }), name)?;
    text.to_str().map_err(|_| SwStatus::BadArgument.because(format_args!("`{name}` is not UTF-8")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[allow(clippy::panic)]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard(|| panic!("no room for {}", 7)), SwStatus::Panic);
        // SAFETY: no other call has failed on this thread since.
        let message = unsafe { CStr::from_ptr(sw_last_error()) };
        assert_eq!(message, c"a bug in Spellwright: no room for 7");
    }
}
