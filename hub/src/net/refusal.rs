//! Turning a connection away before anything of it is read.

use crate::limits;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::sync::Semaphore;

/// How many refused connections may stay to hear why, and for how long.
const LINGERING: usize = 16;
const LINGER_FOR: Duration = Duration::from_secs(1);

pub struct Refusals(Arc<Semaphore>);

impl Refusals {
    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new(LINGERING)))
    }

    pub fn for_want_of_room(&self, stream: TcpStream) {
        let most = limits::CONNECTIONS;
        let text = format!("A hub takes at most {most} connections. Close one, and try again.\n");
        let _ = self.refuse(stream, "503 Service Unavailable", &text);
    }

    pub fn for_being_far_away(&self, stream: TcpStream) {
        let text = "This table is for the host's own network. Join their Wi-Fi, or ask them to start it with --listen.\n";
        let _ = self.refuse(stream, "403 Forbidden", text);
    }

    fn refuse(&self, stream: TcpStream, status: &str, text: &str) -> io::Result<()> {
        let length = text.len();
        let answer = format!(
            "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{text}"
        );
        let mut stream = stream.into_std()?;
        stream.write_all(answer.as_bytes())?;

        // Closing with unread input would reset the connection, and the answer could be lost.
        let Ok(permit) = self.0.clone().try_acquire_owned() else { return Ok(()) };
        let mut stream = TcpStream::from_std(stream)?;
        tokio::spawn(tokio::time::timeout(LINGER_FOR, async move {
            let _permit = permit;
            stream.shutdown().await?;
            tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
        }));
        Ok(())
    }
}
