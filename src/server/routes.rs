//! The endpoints. Their doc comments are what `/docs` shows.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::{HeaderValue, Method, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use tokio::sync::oneshot;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::capacity::{Capacity, Ticket};
use super::engine::{self, Engine};
use super::wire::{
    BatchRequest, BatchResponse, Health, PathRequest, PathResponse, Rejection, json_response,
    to_json,
};
use super::{Config, openapi};

/// A body up to this size is parsed in less time than a hand-over to a worker takes.
const QUICK_BYTES: usize = 16 << 10;

struct Service {
    capacity: Capacity,
    engine: Engine,
}

/// Every endpoint, with a service of its own behind them.
pub fn router(config: &Config) -> Router {
    let document = Bytes::from(to_json(&openapi::document()));
    let service = Service {
        capacity: Capacity::new(config),
        engine: Engine::new(config.search_limit),
    };
    let mut router = Router::new();
    for (path, handler) in [
        ("/pathfind", post(pathfind)),
        ("/pathfind/batch", post(batch)),
        ("/health", get(health)),
        ("/docs", get(docs)),
        ("/openapi.json", get(async || json_response(document))),
    ] {
        // FastAPI's clients get away with a trailing slash.
        router = router.route(&format!("{path}/"), handler.clone());
        router = router.route(path, handler);
    }
    router = router
        .fallback(async || Rejection::NotFound)
        .method_not_allowed_fallback(async || Rejection::MethodNotAllowed);
    if !config.cors.is_empty() {
        router = router.layer(cors(&config.cors));
    }
    router.with_state(Arc::new(service))
}

fn cors(origins: &[HeaderValue]) -> CorsLayer {
    let allowed = if origins.iter().any(|origin| origin == "*") {
        AllowOrigin::any()
    } else {
        AllowOrigin::list(origins.iter().cloned())
    };
    CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::RETRY_AFTER])
        .max_age(Duration::from_secs(600))
}

/// Find a path
///
/// Searches one grid from `start` to `goal`. No path, as with an end on a wall, is still a
/// 200: `found` is false and `reason` says why.
#[utoipa::path(
    post, path = "/pathfind", tag = "search", request_body = PathRequest,
    responses((status = 200, description = "The search ran", body = PathResponse), openapi::Rejections),
)]
async fn pathfind(State(service): State<Arc<Service>>, body: Body) -> Result<Response, Rejection> {
    let (body, ticket) = service.capacity.receive(body).await?;
    if body.len() <= QUICK_BYTES {
        let request = PathRequest::read(&body)?;
        if engine::is_quick(&request) {
            let answer = service.engine.single(&request, &|| false)?;
            return Ok(json_response(to_json(&answer).into()));
        }
    }
    on_worker(service, ticket, move |engine, client_left| {
        let request = PathRequest::read(&body)?;
        drop(body);
        Ok(to_json(&engine.single(&request, client_left)?))
    })
    .await
}

/// Find many paths on one grid
///
/// Reads and prepares the grid once for all `queries`. With `"algo": "auto"` the service
/// picks the fastest exact method for that many.
#[utoipa::path(
    post, path = "/pathfind/batch", tag = "search", request_body = BatchRequest,
    responses((status = 200, description = "The searches ran", body = BatchResponse), openapi::Rejections),
)]
async fn batch(State(service): State<Arc<Service>>, body: Body) -> Result<Response, Rejection> {
    let (body, ticket) = service.capacity.receive(body).await?;
    on_worker(service, ticket, move |engine, client_left| {
        let request = BatchRequest::read(&body)?;
        drop(body);
        Ok(to_json(&engine.batch(&request, client_left)?))
    })
    .await
}

/// Check that the service is up
///
/// Never waits behind a search.
#[utoipa::path(
    get, path = "/health", tag = "service",
    responses((status = 200, description = "It is up", body = Health)),
)]
async fn health() -> Response {
    json_response(to_json(&Health::UP).into())
}

async fn docs() -> impl IntoResponse {
    let policy = "default-src 'none'; connect-src 'self'; img-src data:; \
                  script-src 'unsafe-inline'; style-src 'unsafe-inline'";
    let page = Html(include_str!("docs.html"));
    ([(header::CONTENT_SECURITY_POLICY, policy)], page)
}

/// Runs `job` off the async threads when its turn comes. It is told whether its client has left.
async fn on_worker(
    service: Arc<Service>,
    mut ticket: Ticket,
    job: impl FnOnce(&Engine, &dyn Fn() -> bool) -> Result<Vec<u8>, Rejection> + Send + 'static,
) -> Result<Response, Rejection> {
    service.capacity.take_worker(&mut ticket).await?;
    let (sender, receiver) = oneshot::channel();
    let shared = Arc::clone(&service);
    tokio::task::spawn_blocking(move || {
        let answer = job(&shared.engine, &|| sender.is_closed());
        // The ticket travels with the job, so that a client cannot free a busy worker by leaving.
        let _ = sender.send((answer, ticket));
    });
    let (answer, _ticket) = receiver.await.map_err(|_| Rejection::Bug)?;
    Ok(json_response(service.capacity.hold_answer(answer?).await?))
}
