//! The Cambridge and Anarea systems.
