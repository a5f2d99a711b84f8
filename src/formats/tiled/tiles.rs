//! The tiles of a layer.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::model::{Chunk, Data, Layer};
use crate::formats::ReadError;
use crate::formats::error::quoted;
use crate::grid::Grid;

/// The bits of a gid that are not its flips and its rotation.
pub(super) const TILE_BITS: u32 = 0x0fff_ffff;

/// Bounds the work on one map, since a small file can hold many huge layers and shapes.
#[derive(Default)]
pub(super) struct Effort(usize);

impl Effort {
    const FULL_LAYERS: usize = 16;

    pub fn spent(&self) -> usize {
        self.0
    }

    pub fn spend(&mut self, cells: usize) -> Result<(), ReadError> {
        self.0 = self.0.saturating_add(cells);
        if self.0 > Self::FULL_LAYERS * Grid::MAX_SIDE * Grid::MAX_SIDE {
            return Err(ReadError::new(format_args!(
                "the layers and shapes are past the limit of {} layers of {side} by {side} cells",
                Self::FULL_LAYERS,
                side = Grid::MAX_SIDE
            )));
        }
        Ok(())
    }
}

impl Layer<'_> {
    /// Calls `visit` with the x, the y and the gid, flips included, of each tile that is there.
    pub fn each_tile(
        &self,
        effort: &mut Effort,
        mut visit: impl FnMut(i64, i64, u32),
    ) -> Result<(), ReadError> {
        for chunk in &self.chunks {
            Grid::check_size(chunk.rows, chunk.cols)?;
            effort.spend(chunk.rows * chunk.cols)?;
            let (mut col, mut row) = (0, 0);
            let decoded = chunk.decode(|gid| {
                if gid & TILE_BITS != 0 {
                    visit(
                        i64::from(chunk.x) + col as i64,
                        i64::from(chunk.y) + row,
                        gid,
                    );
                }
                col += 1;
                if col == chunk.cols {
                    (col, row) = (0, row + 1);
                }
            });
            let cause = match decoded {
                Ok(()) if (col, row) == (0, chunk.rows as i64) => continue,
                Ok(()) => format!(
                    "does not have the {} by {} tiles that it claims",
                    chunk.cols, chunk.rows
                ),
                Err(cause) => cause,
            };
            return Err(ReadError::new(format_args!(
                "the layer {} {cause}",
                quoted(&self.name)
            )));
        }
        Ok(())
    }
}

impl Chunk<'_> {
    /// Gives each gid to `take`, but not much more than the chunk's size.
    fn decode(&self, mut take: impl FnMut(u32)) -> Result<(), String> {
        match &self.data {
            Data::Gids(gids) => gids.iter().copied().for_each(take),
            Data::Csv(text) => {
                let fields = text
                    .as_bytes()
                    .split(|&byte| byte == b',' || byte.is_ascii_whitespace());
                for field in fields.filter(|field| !field.is_empty()) {
                    let gid = field.iter().try_fold(0u32, |gid, &digit| {
                        gid.checked_mul(10)?
                            .checked_add(char::from(digit).to_digit(10)?)
                    });
                    take(gid.ok_or_else(|| {
                        format!(
                            "has {}, which is no tile",
                            quoted(&String::from_utf8_lossy(field))
                        )
                    })?);
                }
            }
            Data::Base64 { text, compression } => {
                let damaged = |error: &dyn std::fmt::Display| format!("is damaged: {error}");
                let text: String = text.split_ascii_whitespace().collect();
                let packed = BASE64_STANDARD
                    .decode(text)
                    .map_err(|error| damaged(&error))?;
                let mut bytes: Box<dyn Read> = match compression.as_str() {
                    "" => Box::new(&packed[..]),
                    "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
                    "gzip" => Box::new(GzDecoder::new(&packed[..])),
                    "zstd" => Box::new(
                        StreamingDecoder::new(&packed[..]).map_err(|error| damaged(&error))?,
                    ),
                    other => return Err(format!("has the unknown compression {}", quoted(other))),
                };
                // A row at a time, and one past the last to notice a surplus.
                let mut row = Vec::new();
                for _ in 0..=self.rows {
                    row.clear();
                    let read = bytes
                        .by_ref()
                        .take(4 * self.cols as u64)
                        .read_to_end(&mut row);
                    read.map_err(|error| damaged(&error))?;
                    row.as_chunks()
                        .0
                        .iter()
                        .for_each(|&gid| take(u32::from_le_bytes(gid)));
                }
            }
        }
        Ok(())
    }
}
