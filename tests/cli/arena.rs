//! `cast`, `simulate`, `play` and `test`.
