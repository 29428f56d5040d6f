//! The floor: a relay that holds no table, and only syncs each message before passing it to all.

use futures_util::{SinkExt, StreamExt};
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use tokio::sync::Mutex;
use tokio_tungstenite::tungstenite::handshake::server::{Request, Response};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

struct Relay<Sink> {
    file: File,
    sinks: Vec<Sink>,
}

#[tokio::main(flavor = "current_thread")]
pub async fn serve(log: &Path) {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!("{}", serde_json::json!({"address": listener.local_addr().unwrap().to_string()}));
    let file = File::create(log).unwrap();
    let shared = Arc::new(Mutex::new(Relay { file, sinks: Vec::new() }));
    while let Ok((stream, _)) = listener.accept().await {
        stream.set_nodelay(true).unwrap();
        #[allow(clippy::result_large_err, reason = "the library sets this signature")]
        let agree = |_: &Request, mut response: Response| {
            response.headers_mut().insert("sec-websocket-protocol", "garou.v1".parse().unwrap());
            Ok(response)
        };
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (sink, mut source) =
            tokio_tungstenite::accept_hdr_async_with_config(stream, agree, Some(config))
                .await
                .unwrap()
                .split();
        shared.lock().await.sinks.push(sink);
        let shared = shared.clone();
        tokio::spawn(async move {
            while let Some(Ok(message)) = source.next().await {
                let Relay { file, sinks } = &mut *shared.lock().await;
                file.write_all(&message.clone().into_data()).unwrap();
                file.sync_data().unwrap();
                for sink in sinks {
                    let _ = sink.send(message.clone()).await;
                }
            }
        });
    }
}
