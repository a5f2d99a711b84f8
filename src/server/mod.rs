//! The HTTP service: the search engine behind `POST /pathfind`, in FastAPI's manner.
//!
//! A request passes through `connections` (sockets and their timeouts), `capacity` (its turn
//! and its memory), `wire` (JSON to a grid and queries, and back) and `engine` (the search).

mod capacity;
mod connections;
mod engine;
mod openapi;
mod routes;
mod wire;

use std::io;
use std::net::{SocketAddr, ToSocketAddrs};
use std::num::NonZeroUsize;
use std::time::Duration;

use axum::http::HeaderValue;
use tokio::net::TcpListener;

/// How the service runs.
#[derive(Clone, Debug)]
pub struct Config {
    /// The origins whose pages may call it; `*` is any.
    pub cors: Vec<HeaderValue>,
    /// How many large requests are parsed and searched at once.
    pub workers: NonZeroUsize,
    /// How many more may wait for their turn.
    pub queue: usize,
    /// How long the searches of one request may take.
    pub search_limit: Duration,
    /// How long a client may send or read nothing before it is dropped.
    pub client_timeout: Duration,
}

/// A service that has its port and has yet to answer.
pub struct Server {
    listener: std::net::TcpListener,
    config: Config,
}

impl Server {
    /// Takes the port. Port 0 asks the system for a free one.
    pub fn bind(address: impl ToSocketAddrs, config: Config) -> io::Result<Self> {
        let listener = std::net::TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, config })
    }

    /// Serves until SIGTERM or Ctrl+C, then lets requests finish, unless a second one comes.
    /// `ready` hears the address once a signal can no longer cut a request short.
    pub fn run(self, ready: impl FnOnce(SocketAddr)) -> io::Result<()> {
        let runtime = tokio::runtime::Runtime::new()?;
        let served = runtime.block_on(async {
            let listener = TcpListener::from_std(self.listener)?;
            let stop = connections::StopSignal::new()?;
            ready(listener.local_addr()?);
            let router = routes::router(&self.config);
            connections::serve(listener, router, self.config.client_timeout, stop).await;
            Ok(())
        });
        // Only searches whose clients have left are still running.
        runtime.shutdown_background();
        served
    }
}
