//! `convert`, `show`, projects and output folders.
