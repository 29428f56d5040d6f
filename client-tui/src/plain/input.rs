//! Standard input, read on a thread of its own and no faster than it is taken.

use garou_protocol::MAX_REQUEST_BYTES;
use garou_text::LongLine;
use tokio::sync::mpsc;

pub fn standard_lines() -> mpsc::Receiver<Result<String, LongLine>> {
    let (sender, receiver) = mpsc::channel(64);
    std::thread::spawn(move || {
        garou_text::lines(std::io::stdin().lock(), MAX_REQUEST_BYTES)
            .try_for_each(|line| sender.blocking_send(line))
    });
    receiver
}
