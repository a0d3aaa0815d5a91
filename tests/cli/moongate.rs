//! Presets, Moongate roots and `diff`.
