//! Ways for the table file to fail, made inside SQLite, so that the hub's own code meets them.

use rand::{Rng, RngExt};

/// The statements that bring a fault on, and those that end it.
pub struct DiskFault {
    pub begin: String,
    pub end: &'static str,
}

impl DiskFault {
    /// A full disk bites sooner at a table with more secrets, so twins cannot share that fault.
    pub fn random(rng: &mut impl Rng, may_be_full: bool) -> Self {
        let trigger = |table: &str, when: &str, then: &str| {
            format!("CREATE TEMP TRIGGER fault BEFORE INSERT ON {table} {when} BEGIN {then}; END;")
        };
        // SQLite drops the whole transaction after some faults, and only the statement after others.
        let extent = if rng.random() { "ABORT" } else { "ROLLBACK" };
        let fail = format!("SELECT RAISE({extent}, 'disk I/O error')");
        let untrigger = "DROP TRIGGER fault";
        let (begin, end) = match rng.random_range(0..5 + u8::from(may_be_full)) {
            0 => ("PRAGMA query_only = ON".into(), "PRAGMA query_only = OFF"),
            1 => (trigger("journal", "WHEN NEW.count % 2 = 0", &fail), untrigger),
            2 => (trigger(["log", "records", "about"][rng.random_range(0..3)], "", &fail), untrigger),
            // A deferred constraint lets every statement through, and then fails the commit.
            3 | 4 => (
                format!(
                    "PRAGMA foreign_keys = ON;
                    CREATE TEMP TABLE IF NOT EXISTS nothing_here (id INTEGER PRIMARY KEY);
                    CREATE TEMP TABLE IF NOT EXISTS debts (id REFERENCES nothing_here DEFERRABLE INITIALLY DEFERRED);
                    {}",
                    trigger("journal", "", "INSERT INTO debts VALUES (1)")
                ),
                untrigger,
            ),
            _ => ("PRAGMA max_page_count = 1".into(), "PRAGMA max_page_count = 1000000"),
        };
        Self { begin, end }
    }
}
