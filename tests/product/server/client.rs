//! The real binary on a free loopback port, and just enough HTTP to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::support::program::program;

/// `astar-chase serve`, killed when dropped.
pub struct Service {
    pub process: Child,
    pub address: String,
}

impl Service {
    pub fn start(flags: &[&str]) -> Self {
        let mut command = program();
        command.args(["serve", "--port", "0"]).args(flags);
        let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        let stderr = process.stderr.take().unwrap();
        BufReader::new(stderr).read_line(&mut line).unwrap();
        let address = line.split([' ', '/']).nth(3).unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        Self { process, address }
    }

    pub fn connect(&self) -> TcpStream {
        let socket = TcpStream::connect(&self.address).unwrap();
        let patience = Some(Duration::from_secs(60));
        socket.set_read_timeout(patience).unwrap();
        socket
    }

    /// Sends a request's head. `line` is as in `GET /health`.
    pub fn begin(&self, line: &str, headers: &[&str]) -> TcpStream {
        let mut socket = self.connect();
        let headers: String = headers.iter().map(|line| format!("{line}\r\n")).collect();
        let head = format!("{line} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n{headers}\r\n");
        socket.write_all(head.as_bytes()).unwrap();
        socket
    }

    /// Sends the first `sent` bytes of a request's `body`.
    pub fn upload(&self, path: &str, body: &[u8], sent: usize) -> TcpStream {
        let length = format!("Content-Length: {}", body.len());
        let mut socket = self.begin(&format!("POST {path}"), &[&length]);
        socket.write_all(&body[..sent]).unwrap();
        socket
    }

    pub fn get(&self, path: &str) -> Reply {
        Reply::read(self.begin(&format!("GET {path}"), &[]))
    }

    pub fn post(&self, path: &str, body: impl ToString) -> Reply {
        let body = body.to_string();
        Reply::read(self.upload(path, body.as_bytes(), body.len()))
    }

    /// The answer to a `/pathfind` that must succeed.
    pub fn pathfind(&self, body: impl ToString) -> Value {
        let reply = self.post("/pathfind", body);
        assert_eq!(reply.status, 200, "{}", reply.body);
        reply.json()
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub struct Reply {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Reply {
    pub fn read(mut socket: TcpStream) -> Self {
        let mut text = String::new();
        socket.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self {
            status: head[9..12].parse().unwrap(),
            head: head.to_owned(),
            body: body.to_owned(),
        }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        let mut lines = self.head.lines();
        lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn json(&self) -> Value {
        assert_eq!(self.header("content-type"), Some("application/json"));
        serde_json::from_str(&self.body).unwrap()
    }

    /// The problems of a 422, as in `missing@start.1 missing@goal`.
    pub fn problems(&self) -> String {
        assert_eq!(self.status, 422, "{}", self.body);
        let json = self.json();
        let problems = json["detail"].as_array().unwrap().iter().map(|problem| {
            assert!(!problem["msg"].as_str().unwrap().is_empty());
            let loc = problem["loc"].as_array().unwrap();
            assert_eq!(loc[0], "body");
            let loc: Vec<_> = loc[1..].iter().map(Value::to_string).collect();
            format!("{}@{}", problem["type"], loc.join(".")).replace('"', "")
        });
        problems.collect::<Vec<_>>().join(" ")
    }
}
