//! Rayon's iterators under the `disk` feature, and sequential ones of the same names without it.

#[cfg(feature = "disk")]
pub(crate) use rayon::{join, prelude::*};
#[cfg(not(feature = "disk"))]
pub(crate) use sequential::*;

#[cfg(not(feature = "disk"))]
mod sequential {
    use std::iter::FlatMap;
    use std::slice::Chunks;

    pub(crate) fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
        (first(), second())
    }

    pub(crate) trait ParIter<'a>: 'a
    where
        &'a Self: IntoIterator,
    {
        fn par_iter(&'a self) -> <&'a Self as IntoIterator>::IntoIter {
            self.into_iter()
        }
    }

    impl<'a, T: ?Sized + 'a> ParIter<'a> for T where &'a T: IntoIterator {}

    pub(crate) trait ParChunks<T> {
        fn par_chunks(&self, size: usize) -> Chunks<'_, T>;
    }

    impl<T> ParChunks<T> for [T] {
        fn par_chunks(&self, size: usize) -> Chunks<'_, T> {
            self.chunks(size)
        }
    }

    pub(crate) trait FlatMapIter: Iterator + Sized {
        fn flat_map_iter<U: IntoIterator, F: FnMut(Self::Item) -> U>(
            self,
            map: F,
        ) -> FlatMap<Self, U, F> {
            self.flat_map(map)
        }
    }

    impl<I: Iterator> FlatMapIter for I {}
}
