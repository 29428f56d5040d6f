//! `GAROU_LOG`: what the hub is doing, on standard error.

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

pub fn start() -> Result<(), String> {
    let Some(wanted) = std::env::var_os("GAROU_LOG").filter(|wanted| !wanted.is_empty()) else {
        return Ok(());
    };
    let level: LevelFilter = wanted.to_string_lossy().trim().parse().map_err(|_| {
        format!("GAROU_LOG is {wanted:?}. Set it to error, warn, info or debug, or unset it.")
    })?;
    // A library's own events could quote what was sent, so only Garou's are let through.
    let ours = Targets::new().with_target("garou", level);
    let lines = tracing_subscriber::fmt().with_max_level(level).with_writer(std::io::stderr);
    tracing::subscriber::set_global_default(lines.finish().with(ours))
        .map_err(|cause| format!("Diagnostics could not start: {cause}."))
}
