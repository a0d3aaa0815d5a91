//! Adding a large value to a list without copying it.

/// Does what [`Vec::push`] does. With that, the compiler builds the value on the stack, in case
/// growing the list fails, and the copy then has to wait for each field to be stored. Here the value
/// is built in its place.
#[inline(always)]
pub(crate) fn push_in_place<T>(list: &mut Vec<T>, value: T) {
    if list.len() != list.capacity() { list.push(value) } else { grow_with(list, Some(value)) }
}

/// The `Option` makes its argument a new value, so that only this rare path needs the stack.
#[cold]
#[inline(never)]
fn grow_with<T>(list: &mut Vec<T>, value: Option<T>) {
    list.extend(value);
}
