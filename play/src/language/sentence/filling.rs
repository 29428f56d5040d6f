//! One way to fill a field.

pub struct Filling {
    /// The token after its last.
    pub end: usize,
    pub field: &'static str,
    /// Free words leave it empty, and are copied from the line only if their reading is kept.
    pub value: String,
    pub cost: u32,
    pub is_sure: bool,
    /// Its words are taken as they stand, and are not a name or a number.
    pub is_free: bool,
}
