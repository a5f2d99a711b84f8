//! Bounds on what requests hold at once: places in the queue, workers and memory.
//!
//! They are always taken in the order place, upload memory, its reserve, worker, answer memory,
//! so that no two requests wait for each other.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout, timeout_at};

use super::Config;
use super::wire::Rejection;

/// The largest request body.
pub const MAX_BODY_BYTES: usize = 64 << 20;
/// What any connection may hold. A client that stalls within it keeps nobody else waiting.
const FREE_BYTES: usize = 64 << 10;
/// What a place in the queue may hold. Larger uploads take shared memory as they arrive.
const PLACE_BYTES: usize = 1 << 20;
/// Shared by large uploads as they grow; as much again is in reserve.
const UPLOAD_BYTES: usize = 2 * MAX_BODY_BYTES;
/// Shared by answers on their way out.
const ANSWER_BYTES: usize = 256 << 20;
/// The slowest upload, in bytes a second, once the client timeout has been used up.
const SLOWEST_UPLOAD: f64 = 64e3;

/// What is free to be taken.
pub struct Capacity {
    places: Arc<Semaphore>,
    upload_memory: Arc<Semaphore>,
    /// Uploads that had used up the memory between them would wait for each other for ever. From
    /// this one takes all that it may still need, and so is sure to finish.
    upload_reserve: Arc<Semaphore>,
    workers: Arc<Semaphore>,
    answer_memory: Arc<Semaphore>,
    client_timeout: Duration,
}

/// What one request holds, until it is dropped.
#[derive(Default)]
pub struct Ticket {
    place: Option<OwnedSemaphorePermit>,
    memory: Vec<OwnedSemaphorePermit>,
    worker: Option<OwnedSemaphorePermit>,
}

impl Capacity {
    pub fn new(config: &Config) -> Self {
        let permits = |count| Arc::new(Semaphore::new(count));
        Self {
            places: permits(config.workers.get() + config.queue),
            upload_memory: permits(UPLOAD_BYTES),
            upload_reserve: permits(UPLOAD_BYTES),
            workers: permits(config.workers.get()),
            answer_memory: permits(ANSWER_BYTES),
            client_timeout: config.client_timeout,
        }
    }

    /// Reads a whole body, taking a place and then memory as it grows to need them.
    pub async fn receive(&self, mut body: Body) -> Result<(Vec<u8>, Ticket), Rejection> {
        let declared = body.size_hint().exact();
        let most = declared.unwrap_or(MAX_BODY_BYTES as u64);
        if most > MAX_BODY_BYTES as u64 {
            return Err(Rejection::TooLarge);
        }
        let mut bytes = Vec::with_capacity(declared.unwrap_or(0).min(PLACE_BYTES as u64) as usize);
        let (mut ticket, mut allowed) = (Ticket::default(), PLACE_BYTES);
        let mut deadline = Instant::now() + self.client_timeout;
        while let Some(chunk) = next_chunk(&mut body, deadline).await? {
            let received = bytes.len() + chunk.len();
            if received > MAX_BODY_BYTES {
                return Err(Rejection::TooLarge);
            }
            if received > FREE_BYTES {
                self.take_place(&mut ticket)?;
            }
            deadline += Duration::from_secs_f64(chunk.len() as f64 / SLOWEST_UPLOAD);
            if received > allowed {
                let asked = Instant::now();
                allowed = self
                    .take_memory(&mut ticket, allowed, received, most as usize)
                    .await;
                bytes.reserve_exact(allowed - bytes.len());
                // The wait was ours, not the client's.
                deadline += asked.elapsed();
            }
            deadline = deadline.min(Instant::now() + self.client_timeout);
            bytes.extend_from_slice(&chunk);
        }
        Ok((bytes, ticket))
    }

    /// Raises what `ticket` may hold from `allowed` to at least `needed`, and returns the new
    /// amount. It goes by what has come, since a slow client may never send the `most` it could.
    async fn take_memory(
        &self,
        ticket: &mut Ticket,
        allowed: usize,
        needed: usize,
        most: usize,
    ) -> usize {
        let doubled = (2 * allowed).min(most).max(needed);
        let permit = tokio::select! {
            biased;
            permit = acquire(&self.upload_memory, doubled - allowed) => permit,
            permit = acquire(&self.upload_reserve, most.max(needed) - allowed) => permit,
        };
        let granted = permit.num_permits();
        ticket.memory.push(permit);
        allowed + granted
    }

    /// Waits in the queue until a worker is free for `ticket`.
    pub async fn take_worker(&self, ticket: &mut Ticket) -> Result<(), Rejection> {
        self.take_place(ticket)?;
        ticket.worker = Some(acquire(&self.workers, 1).await);
        Ok(())
    }

    /// `answer`, counted against the shared memory until its client has read it.
    pub async fn hold_answer(&self, answer: Vec<u8>) -> Result<Bytes, Rejection> {
        if answer.len() <= FREE_BYTES {
            return Ok(answer.into());
        }
        let memory = acquire(&self.answer_memory, answer.len().min(ANSWER_BYTES));
        let memory = timeout(self.client_timeout, memory).await;
        let _memory = memory.map_err(|_| Rejection::Overloaded)?;
        Ok(Bytes::from_owner(HeldAnswer { answer, _memory }))
    }

    fn take_place(&self, ticket: &mut Ticket) -> Result<(), Rejection> {
        if ticket.place.is_none() {
            let place = self.places.clone().try_acquire_owned();
            ticket.place = Some(place.map_err(|_| Rejection::Overloaded)?);
        }
        Ok(())
    }
}

struct HeldAnswer {
    answer: Vec<u8>,
    _memory: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for HeldAnswer {
    fn as_ref(&self) -> &[u8] {
        &self.answer
    }
}

/// Waits, first come first served, for `count` of `permits`.
pub async fn acquire(permits: &Arc<Semaphore>, count: usize) -> OwnedSemaphorePermit {
    let permit = permits.clone().acquire_many_owned(count as u32).await;
    permit.expect("no semaphore is ever closed")
}

async fn next_chunk(body: &mut Body, deadline: Instant) -> Result<Option<Bytes>, Rejection> {
    let frame = poll_fn(|context| Pin::new(&mut *body).poll_frame(context));
    match timeout_at(deadline, frame).await {
        Err(_) => Err(Rejection::TooSlow),
        Ok(Some(Err(_))) => Err(Rejection::BrokenBody),
        Ok(Some(Ok(frame))) => Ok(Some(frame.into_data().unwrap_or_default())),
        Ok(None) => Ok(None),
    }
}
