//! The OpenAPI document, generated from the routes and the wire types.

use utoipa::{IntoResponses, OpenApi};

use super::routes;
use super::wire::{ErrorDetail, ValidationErrors};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "astar-chase pathfinding",
        description = "Exact shortest paths on grids. A cell is `[row, col]`, counted from 0 at \
                       the top left. Where an integer is expected, `0.0`, booleans and numeric \
                       strings are accepted too. An optional field may be null, and unknown keys are ignored."
    ),
    paths(routes::pathfind, routes::batch, routes::health),
    components(schemas(ErrorDetail, ValidationErrors))
)]
struct ApiDocument;

/// What `/openapi.json` serves.
pub fn document() -> utoipa::openapi::OpenApi {
    ApiDocument::openapi()
}

/// The errors that both search endpoints document.
#[derive(IntoResponses)]
#[expect(dead_code, reason = "only its description is used")]
pub enum Rejections {
    /// The body broke off
    #[response(status = 400)]
    BrokenBody(ErrorDetail),
    /// The body came too slowly
    #[response(status = 408)]
    TooSlow(ErrorDetail),
    /// The body is over 64 MiB
    #[response(status = 413)]
    TooLarge(ErrorDetail),
    /// The request is invalid, or asks for too much
    #[response(status = 422)]
    Invalid(ValidationErrors),
    /// The queue is full
    #[response(status = 503, headers(("Retry-After" = u32, description = "Seconds to wait")))]
    Overloaded(ErrorDetail),
}
