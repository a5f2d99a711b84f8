//! What travels over HTTP: requests, answers and errors, apart from the library's own types.

mod options;
mod rejection;
mod request;
mod response;

use axum::body::Bytes;
use axum::http::{HeaderValue, header};
use axum::response::Response;

pub(super) use crate::formats::request::{BodyProblem, Loc};
pub use options::Options;
pub use rejection::{ErrorDetail, Rejection, ValidationErrors};
pub use request::{BatchRequest, PathEnds, PathRequest};
pub use response::{BatchResponse, Health, PathResponse};

/// `value` as JSON.
pub fn to_json(value: &impl serde::Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("wire types have only string keys")
}

/// A 200 that carries `json`.
pub fn json_response(json: Bytes) -> Response {
    let mut response = Response::new(json.into());
    let content_type = HeaderValue::from_static("application/json");
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_TYPE, content_type);
    response
}
