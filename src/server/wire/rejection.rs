//! Errors, in FastAPI's shape.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use super::{json_response, to_json};
use crate::formats::request::{BodyProblem, BodyProblems};
use crate::server::capacity::MAX_BODY_BYTES;

/// Every answer but a 200.
#[derive(Debug, thiserror::Error)]
pub enum Rejection {
    #[error("There was an error reading the body")]
    BrokenBody,
    #[error("Not Found")]
    NotFound,
    #[error("Method Not Allowed")]
    MethodNotAllowed,
    #[error("The body came too slowly")]
    TooSlow,
    #[error("The body is past the limit of {} MiB", MAX_BODY_BYTES >> 20)]
    TooLarge,
    #[error("The request is invalid")]
    Invalid(BodyProblems),
    /// A worker panicked.
    #[error("Internal Server Error")]
    Bug,
    #[error("Too many requests are waiting; try again shortly")]
    Overloaded,
}

impl IntoResponse for Rejection {
    fn into_response(self) -> Response {
        let status = match self {
            Self::BrokenBody => StatusCode::BAD_REQUEST,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Self::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Invalid(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Self::Bug => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Overloaded => StatusCode::SERVICE_UNAVAILABLE,
        };
        let retry = matches!(self, Self::Overloaded).then_some([(header::RETRY_AFTER, "1")]);
        let json = match self {
            Self::Invalid(BodyProblems(detail)) => to_json(&ValidationErrors { detail }),
            other => to_json(&ErrorDetail {
                detail: other.to_string(),
            }),
        };
        (status, retry, json_response(json.into())).into_response()
    }
}

impl From<BodyProblem> for Rejection {
    fn from(problem: BodyProblem) -> Self {
        Self::Invalid(problem.into())
    }
}

/// An error that is not about what the body says.
#[derive(Serialize, ToSchema)]
pub struct ErrorDetail {
    /// What went wrong.
    detail: String,
}

/// What is wrong with a body.
#[derive(Serialize, ToSchema)]
pub struct ValidationErrors {
    /// Up to 20 problems.
    detail: Vec<BodyProblem>,
}
