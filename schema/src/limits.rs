//! The sizes past which input is refused.

/// The sizes past which input is refused. Each has a command-line flag of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes in one file, after unzipping.
    pub max_file_bytes: u64,
    /// Cells in one table.
    pub max_cells: u64,
    /// Levels of inheritance above one record.
    pub max_inheritance: usize,
    /// Levels of nesting in a formula or in markup.
    pub max_nesting: usize,
    /// Dice in one roll.
    pub max_dice: u64,
    /// Lua instructions in one call of a script.
    pub max_instructions: u64,
    /// Bytes of memory that one call of a script takes.
    pub max_script_bytes: u64,
    /// Units of work at one instant of an engine's clock, and in one run of the arena. A unit is
    /// about one Lua instruction or one die.
    pub max_work: u64,
    /// Events that a host has not drained, and events in one run of the arena. A long text counts
    /// as several.
    pub max_events: u64,
    /// Timers that an engine holds at once.
    pub max_timers: u64,
    /// Bytes in the saved properties of one mobile, one item or the world.
    pub max_property_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_file_bytes: 256 << 20,
            max_cells: 10_000_000,
            max_inheritance: 256,
            max_nesting: 64,
            max_dice: 1_000_000,
            max_instructions: 150_000,
            max_script_bytes: 4 << 20,
            max_work: 40_000_000,
            max_events: 250_000,
            max_timers: 1_000_000,
            max_property_bytes: 16 << 20,
        }
    }
}
