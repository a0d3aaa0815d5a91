//! Tables and spell lists.
