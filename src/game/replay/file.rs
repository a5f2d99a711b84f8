//! A replay as a file: one JSON object.

use std::fmt::Display;
use std::io::{Read, Write};
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};

use super::checkpoints::Checkpoints;
use super::{Divergence, Replay, Steps, checksum};
use crate::formats::{MAX_FILE_BYTES, native};
use crate::game::Command;
use crate::level::Unplayable;

const FORMAT: &str = "astar-chase replay";
/// The version that is written, and the newest that can be read.
const VERSION: u64 = 1;
/// The most enemy steps in one file, so that a small file cannot claim all memory.
const MAX_STEPS: usize = 1 << 30;

/// Why a replay cannot be saved, read or started.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// The file is something else.
    #[error("this is not an astar-chase replay")]
    NotAReplay,
    /// The file comes from a later release.
    #[error(
        "this replay is version {0}, and needs a newer astar-chase; this one reads up to version {VERSION}"
    )]
    Newer(u64),
    /// The file was cut short or changed.
    #[error("the replay is damaged: {0}")]
    Damaged(String),
    /// The run is too long for a file.
    #[error(
        "the replay is past the limit of {} MiB or {MAX_STEPS} enemy steps",
        MAX_FILE_BYTES >> 20
    )]
    TooLarge,
    /// Its level cannot be played.
    #[error("the replay is damaged: {0}")]
    Setup(#[from] Unplayable),
    /// Its first tick is not as recorded.
    #[error(transparent)]
    Differs(#[from] Divergence),
}

/// What every version of the file has.
#[derive(Deserialize)]
struct ReplayHeader {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct ReplayFile {
    format: String,
    version: u64,
    tactics: u32,
    seed: u64,
    /// The text of a level file.
    level: String,
    /// The CRC-32 of the seed and that text.
    level_checksum: u32,
    /// A key a tick.
    commands: String,
    move_count: usize,
    /// [`Steps`] in zlib and base64.
    moves: String,
    /// Four little-endian bytes a tick, in base64.
    checksums: String,
}

impl Replay {
    /// The file's content.
    pub fn to_bytes(&self) -> Result<Vec<u8>, ReplayError> {
        if self.steps.len() > MAX_STEPS {
            return Err(ReplayError::TooLarge);
        }
        let mut moves = ZlibEncoder::new(Vec::new(), Compression::fast());
        moves.write_all(self.steps.bytes()).map_err(damaged)?;
        let checksums: Vec<u8> = self
            .checksums
            .iter()
            .flat_map(|sum| sum.to_le_bytes())
            .collect();
        let level = native::write(&self.level);
        let file = ReplayFile {
            format: FORMAT.to_owned(),
            version: VERSION,
            tactics: self.tactics,
            seed: self.seed,
            level_checksum: level_checksum(self.seed, &level),
            level,
            commands: self.commands.iter().map(|command| command.key()).collect(),
            move_count: self.steps.len(),
            moves: BASE64_STANDARD.encode(moves.finish().map_err(damaged)?),
            checksums: BASE64_STANDARD.encode(checksums),
        };
        let mut bytes = serde_json::to_vec_pretty(&file).map_err(damaged)?;
        bytes.push(b'\n');
        let fits = bytes.len() as u64 <= MAX_FILE_BYTES;
        fits.then_some(bytes).ok_or(ReplayError::TooLarge)
    }

    /// How many enemy steps [`Self::from_bytes`] would unpack from `bytes`.
    pub(crate) fn steps_in_file(bytes: &[u8]) -> usize {
        let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
        serde_json::from_str(&text).map_or(0, |file: ReplayFile| file.move_count)
    }

    /// Reads a file's content. Whether its ticks are sound shows when they are played.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
        let header: ReplayHeader = match serde_json::from_str(&text) {
            Ok(header) => header,
            Err(error) if text.contains(FORMAT) => return Err(damaged(error)),
            Err(_) => return Err(ReplayError::NotAReplay),
        };
        match header.version {
            _ if header.format != FORMAT => Err(ReplayError::NotAReplay),
            VERSION => serde_json::from_str::<ReplayFile>(&text)
                .map_err(damaged)?
                .into_replay(),
            0 => Err(damaged("there is no version 0")),
            newer => Err(ReplayError::Newer(newer)),
        }
    }
}

impl ReplayFile {
    fn into_replay(self) -> Result<Replay, ReplayError> {
        if level_checksum(self.seed, &self.level) != self.level_checksum {
            return Err(damaged("its level or seed has changed"));
        }
        let level = native::read(&self.level).map_err(within("level"))?;
        let commands = self.commands.chars().map(Command::from_key);
        let commands: Vec<Command> = commands
            .collect::<Result<_, _>>()
            .map_err(within("commands"))?;
        let checksums = BASE64_STANDARD
            .decode(&self.checksums)
            .map_err(within("checksums"))?;
        if checksums.len() != 4 * (commands.len() + 1) {
            return Err(damaged("its commands and checksums differ in number"));
        }
        if self.move_count > MAX_STEPS {
            return Err(ReplayError::TooLarge);
        }
        if self.move_count > commands.len().saturating_mul(level.enemies.len()) {
            return Err(damaged("it has more moves than its enemies had ticks for"));
        }
        Ok(Replay {
            steps: self.steps()?,
            level: Arc::new(level),
            seed: self.seed,
            tactics: self.tactics,
            commands,
            checksums: checksums
                .as_chunks()
                .0
                .iter()
                .map(|&sum| u32::from_le_bytes(sum))
                .collect(),
            checkpoints: Checkpoints::default(),
        })
    }

    fn steps(&self) -> Result<Steps, ReplayError> {
        let packed = BASE64_STANDARD
            .decode(&self.moves)
            .map_err(within("moves"))?;
        let mut bytes = Vec::new();
        ZlibDecoder::new(&packed[..])
            .take(Steps::bytes_for(self.move_count) as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(within("moves"))?;
        Steps::from_bytes(bytes, self.move_count)
            .ok_or_else(|| damaged("its moves do not match their count"))
    }
}

fn level_checksum(seed: u64, level: &str) -> u32 {
    checksum::crc(&[&seed.to_le_bytes(), level.as_bytes()])
}

fn damaged(cause: impl Display) -> ReplayError {
    ReplayError::Damaged(cause.to_string())
}

fn within<E: Display>(key: &'static str) -> impl Fn(E) -> ReplayError {
    move |cause| damaged(format_args!("in its {key}, {cause}"))
}
