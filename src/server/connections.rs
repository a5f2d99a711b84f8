//! Accepting sockets, timing them out, and stopping without dropping a request.

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutStream;

/// Further clients wait in the system's backlog.
const MAX_CONNECTIONS: usize = 4096;
/// What one connection buffers, and so the most that a request's headers take.
const BUFFER_BYTES: usize = 128 << 10;

/// SIGTERM or Ctrl+C.
pub struct StopSignal {
    #[cfg(unix)]
    signals: (tokio::signal::unix::Signal, tokio::signal::unix::Signal),
    #[cfg(windows)]
    signals: (
        tokio::signal::windows::CtrlC,
        tokio::signal::windows::CtrlBreak,
    ),
}

impl StopSignal {
    /// Takes over the signals from now on.
    pub fn new() -> io::Result<Self> {
        #[cfg(unix)]
        let signals = {
            use tokio::signal::unix::{SignalKind, signal};
            (
                signal(SignalKind::interrupt())?,
                signal(SignalKind::terminate())?,
            )
        };
        #[cfg(windows)]
        let signals = {
            use tokio::signal::windows::{ctrl_break, ctrl_c};
            (ctrl_c()?, ctrl_break()?)
        };
        Ok(Self { signals })
    }

    async fn wait(&mut self) {
        let (first, second) = &mut self.signals;
        tokio::select! {
            _ = first.recv() => {}
            _ = second.recv() => {}
        }
    }
}

/// Answers with `router` until `stop`, and then until the requests under way are done.
pub async fn serve(
    listener: TcpListener,
    router: Router,
    client_timeout: Duration,
    mut stop: StopSignal,
) {
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    // Each connection holds a receiver for as long as it has work to finish.
    let stopping = watch::Sender::new(());
    loop {
        let (socket, place) = tokio::select! {
            accepted = accept(&listener, &places) => accepted,
            () = stop.wait() => break,
        };
        let connection = converse(socket, router.clone(), client_timeout, stopping.subscribe());
        tokio::spawn(async move {
            connection.await;
            drop(place);
        });
    }
    drop(listener);
    stopping.send_replace(());
    tokio::select! {
        () = stopping.closed() => {}
        () = stop.wait() => {}
    }
}

async fn accept(
    listener: &TcpListener,
    places: &Arc<Semaphore>,
) -> (TcpStream, OwnedSemaphorePermit) {
    let place = super::capacity::acquire(places, 1).await;
    loop {
        match listener.accept().await {
            Ok((socket, _)) => return (socket, place),
            // Out of file descriptors, most likely; closing connections will free some.
            Err(_) => sleep(Duration::from_millis(20)).await,
        }
    }
}

/// Errors here mean that the client left or timed out, and so there is nobody to tell.
async fn converse(
    mut socket: TcpStream,
    router: Router,
    patience: Duration,
    mut stopping: watch::Receiver<()>,
) {
    let _ = socket.set_nodelay(true);
    let served = {
        let mut stream = TimeoutStream::new(&mut socket);
        stream.set_write_timeout(Some(patience));
        let stream = pin!(stream);
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(patience)
            .max_buf_size(BUFFER_BYTES)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router));
        let mut connection = pin!(connection);
        tokio::select! {
            served = connection.as_mut() => served,
            _ = stopping.changed() => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        }
    };
    drop(stopping);
    if served.is_ok() {
        // Closing with an upload unread resets the connection, and the client would never
        // see the 413 or 503 that refused it.
        let _ = socket.shutdown().await;
        let _ = timeout(
            patience,
            tokio::io::copy(&mut socket, &mut tokio::io::sink()),
        )
        .await;
    }
}
