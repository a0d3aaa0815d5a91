//! Copying a value over an older copy, whose allocations are kept. A simulation does so for each trial.

/// Implements `Clone` for a struct, given all of its fields. Unlike the derived one, its `clone_from`
/// hands each field to that field's own.
macro_rules! clone_by_field {
    ($type:ty { $($field:ident),* $(,)? }) => {
        impl Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use clone_by_field;
