//! LPC domains and the cdlib rules.
