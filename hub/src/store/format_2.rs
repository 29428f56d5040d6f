//! From table format 2 to 3. Each night's tally was worked out afresh, so that a new card changed
//! the old ones. The log's rows were sentences, and stay so: `log_row` reads both kinds.

use crate::store::{Store, Stored};
use garou_rules::ending::score_finished_nights;

pub fn to_format_3(store: &Store) -> Stored<()> {
    let mut table = store.load()?;
    let tallies = score_finished_nights(&table);
    table.apply(tallies).iter().try_for_each(|change| store.save(change))
}
