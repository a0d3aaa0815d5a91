//! The UO rules, run on the presets.
