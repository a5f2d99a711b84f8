//! `astar-chase serve`: the HTTP service.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::Context;
use axum::http::{HeaderValue, Uri};

use super::{Answer, output};
use crate::server::{Config, Server};

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  astar-chase serve
  astar-chase serve --host 0.0.0.0 --port 8080 --cors https://example.com
  curl localhost:8000/pathfind --json '{"grid": [[0,0],[1,0]], "start": [0,0], "goal": [1,1]}'"#)]
pub struct Args {
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port; 0 takes any free one
    #[arg(long, default_value_t = 8000)]
    port: u16,
    /// Let pages from this origin call the service; repeat it for more, or give '*' for any
    #[arg(long, value_name = "ORIGIN", value_delimiter = ',', value_parser = parse_origin)]
    cors: Vec<HeaderValue>,
    /// How many large requests are searched at once [default: one a core, up to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    workers: Option<u16>,
    /// How many more may wait before the answer is 503
    #[arg(long, value_name = "N", default_value_t = 256)]
    queue: u16,
    /// How long the searches of one request may take
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = parse_seconds)]
    search_limit: Duration,
    /// How long a client may send or read nothing before it is dropped
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    client_timeout: Duration,
}

/// Serves until SIGTERM or Ctrl+C.
pub fn run(args: Args) -> anyhow::Result<Answer> {
    let cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8));
    let workers = args.workers.map_or_else(cores, usize::from);
    let config = Config {
        cors: args.cors,
        workers: NonZeroUsize::try_from(workers)?,
        queue: args.queue.into(),
        search_limit: args.search_limit,
        client_timeout: args.client_timeout,
    };
    let (host, port) = (args.host.trim_matches(['[', ']']), args.port);
    let server = Server::bind((host, port), config)
        .with_context(|| format!("cannot listen on {}:{port}", args.host))?;
    server.run(|address| {
        let message = format_args!("http://{address} (try /docs; Ctrl+C stops)");
        output::report("listening", message);
    })?;
    Ok(Answer::Done)
}

/// The origin as a browser sends it, since they are compared byte for byte.
fn parse_origin(text: &str) -> anyhow::Result<HeaderValue> {
    let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
    if origin == "*" || origin == "null" {
        return Ok(origin.try_into()?);
    }
    let uri = origin.parse::<Uri>().ok();
    let uri = uri.filter(|uri| uri.path_and_query().is_some_and(|path| path == "/"));
    let default_port = match uri.as_ref().and_then(Uri::scheme_str) {
        Some("https") => ":443",
        Some(_) => ":80",
        None => {
            anyhow::bail!("write a scheme and a host with no path, as in http://localhost:5173")
        }
    };
    Ok(origin.trim_end_matches(default_port).try_into()?)
}

fn parse_seconds(text: &str) -> anyhow::Result<Duration> {
    let seconds: f64 = text.parse()?;
    let in_range = seconds > 0.0 && seconds <= 86_400.0;
    anyhow::ensure!(in_range, "give more than 0 and at most 86400 seconds");
    Ok(Duration::from_secs_f64(seconds))
}
