//! A level to a level file's text, fresh or over an earlier text whose wording stays.

use std::collections::BTreeMap;

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, Value};

use super::VERSION;
use super::comments;
use super::read::read_with_tables;
use super::schema::{PLAIN_ENEMY, is_enemy_letter};
use crate::formats::marks::Canvas;
use crate::grid::{Cell, Moves};
use crate::level::{EnemyKind, EnemySpawn, Level, Rules};

/// The text of `level`. It reads back the same, except that pickups come in reading order and
/// that whatever stands on a wall is left out.
pub fn write(level: &Level) -> String {
    rewrite(level, "")
}

/// Like [`write()`], but keeps the comments, order and spelling of `earlier`, the text that the
/// level was read from. A comment whose subject is gone moves to the end.
pub fn rewrite(level: &Level, earlier: &str) -> String {
    let text = earlier.trim_start_matches('\u{feff}');
    let mut document: DocumentMut = text.parse().unwrap_or_default();
    let remarks = comments::all(&document);
    let tables = EarlierTable::all(text, &document).unwrap_or_else(|| {
        document = DocumentMut::new();
        Vec::new()
    });

    let mut canvas = Canvas::new(&level.grid, |tile| tile.mark() as u8);
    let mut undrawn = |cell: &Cell, mark| level.grid.is_open(*cell) && !canvas.draw(*cell, mark);
    let player = level.player.filter(|cell| undrawn(cell, b'P'));
    let goal = level.goal.filter(|cell| undrawn(cell, b'X'));
    let pickups = level.pickups.iter().filter(|cell| undrawn(cell, b'*'));
    let pickups: Array = pickups.copied().map(cell_value).collect();
    let enemies = enemy_tables(level, tables, &mut canvas);

    let (rules, usual) = (level.rules, Rules::default());
    let root = document.as_table_mut();
    set(root, "version", Some(i64::from(VERSION)));
    set_unless(root, "name", level.name.as_str(), "");
    set_unless(root, "hint", level.hint.as_str(), "");
    set_unless(root, "pace", i64::from(rules.pace), usual.pace.into());
    set_unless(root, "walls", i64::from(rules.walls), usual.walls.into());
    set_unless(root, "decoys", i64::from(rules.decoys), usual.decoys.into());
    set(
        root,
        "stars",
        rules
            .stars
            .map(|stars| Value::from_iter(stars.map(i64::from))),
    );
    match &level.moves {
        Moves::Hops(_) => set(root, "moves", Some(level.moves.to_string())),
        ways => set_unless(root, "moves", ways.offsets().len() as i64, 4),
    }
    set(root, "player", player.map(cell_value));
    set(root, "goal", goal.map(cell_value));
    set(
        root,
        "pickups",
        Some(pickups).filter(|pickups| !pickups.is_empty()),
    );
    set_grid(root, &canvas);
    root.remove("enemy");
    root.insert("enemy", Item::ArrayOfTables(enemies));
    comments::append_missing(&mut document, remarks);

    let text = document.to_string();
    if earlier.contains("\r\n") {
        text.replace("\r\n", "\n").replace('\n', "\r\n")
    } else {
        text
    }
}

fn cell_value(cell: Cell) -> Value {
    Value::from_iter([cell.row, cell.col].map(i64::from))
}

/// Gives `key` its value, or removes it. The comments around it stay.
fn set(table: &mut Table, key: &str, value: Option<impl Into<Value>>) {
    let Some(mut value) = value.map(Into::into) else {
        table.remove(key);
        return;
    };
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) if is_same(old, &value) => {}
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => table[key] = Item::Value(value),
    }
}

/// Like [`set`], but a `usual` value is written only where the key already stands.
fn set_unless<T: Into<Value> + PartialEq>(table: &mut Table, key: &str, value: T, usual: T) {
    if value != usual || table.contains_key(key) {
        set(table, key, Some(value));
    }
}

fn is_same(a: &Value, b: &Value) -> bool {
    let number = |value: &Value| {
        value
            .as_float()
            .or(value.as_integer().map(|whole| whole as f64))
    };
    match (a, b) {
        (Value::String(a), Value::String(b)) => a.value() == b.value(),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        _ => number(a).is_some() && number(a) == number(b),
    }
}

fn set_grid(root: &mut Table, canvas: &Canvas) {
    let is_new = !root.contains_key("grid");
    let grid = format!("\"\"\"\n{}\"\"\"", canvas.to_text());
    set(
        root,
        "grid",
        Some(grid.parse::<Value>().expect("no mark needs an escape")),
    );
    if let Some(mut key) = root.key_mut("grid").filter(|_| is_new) {
        key.leaf_decor_mut().set_prefix("\n");
    }
}

/// An `[[enemy]]` table of the earlier text.
struct EarlierTable {
    table: Table,
    enemies: Vec<EnemySpawn>,
}

impl EarlierTable {
    /// Those of `text`, if it is a level.
    fn all(text: &str, document: &DocumentMut) -> Option<Vec<Self>> {
        let (level, ranges) = read_with_tables(text).ok()?;
        let tables = document.get("enemy").cloned().unwrap_or_default();
        let tables = tables.into_array_of_tables().unwrap_or_default();
        let earlier = tables.into_iter().zip(ranges).map(|(table, range)| Self {
            table,
            enemies: level.enemies[range].to_vec(),
        });
        Some(earlier.collect())
    }
}

fn letter_of(table: &Table) -> Option<char> {
    let mark = table.get("mark")?.as_str()?;
    mark.chars()
        .next()
        .map(|letter| letter.to_ascii_uppercase())
}

fn alike(a: &EnemySpawn, b: &EnemySpawn) -> bool {
    *a == EnemySpawn { at: a.at, ..*b }
}

/// Draws the enemies and gives their tables. A run of like enemies shares a letter and a table.
fn enemy_tables(level: &Level, earlier: Vec<EarlierTable>, canvas: &mut Canvas) -> ArrayOfTables {
    let mut enemies = level.enemies.clone();
    enemies.retain(|enemy| level.grid.is_open(enemy.at));
    let mut earlier = Earlier::new(earlier, &enemies);
    let mut crowd: BTreeMap<Cell, usize> = BTreeMap::new();
    for enemy in &enemies {
        *crowd.entry(enemy.at).or_default() += 1;
    }
    let drawable = |enemy: &EnemySpawn| crowd[&enemy.at] == 1 && canvas.is_floor(enemy.at);
    let runs = enemies.chunk_by(|a, b| {
        let same_owner = earlier.owners.get(&a.at) == earlier.owners.get(&b.at);
        alike(a, b) && a.at < b.at && drawable(a) && drawable(b) && same_owner
    });
    let runs: Vec<_> = runs.map(|run| (run, drawable(&run[0]))).collect();

    let mut tables = ArrayOfTables::new();
    for (index, (run, is_drawable)) in runs.into_iter().enumerate() {
        let kept = earlier.take(&run[0]);
        let is_plain = run[0] == EnemySpawn::new(EnemyKind::default(), run[0].at);
        let needs_table = !(index == 0 && is_drawable && is_plain && kept.is_none());
        let mut table = kept.unwrap_or_default();
        let letter = match letter_of(&table) {
            _ if !needs_table => earlier.claim(PLAIN_ENEMY),
            Some(letter) if is_drawable => earlier.claim(letter),
            _ => None,
        };
        let letter = letter.or_else(|| (run.len() > 1).then(|| earlier.spare_letter()).flatten());
        for enemy in run {
            canvas.draw(enemy.at, letter.unwrap_or(PLAIN_ENEMY) as u8);
        }
        let places = if letter.is_some() { &run[..1] } else { run };
        for enemy in places.iter().filter(|_| needs_table) {
            if letter != letter_of(&table) {
                set(&mut table, "mark", letter.map(String::from));
            }
            set(
                &mut table,
                "at",
                letter.is_none().then(|| cell_value(enemy.at)),
            );
            set_settings(&mut table, enemy, level.rules);
            table.set_position(None);
            tables.push(std::mem::take(&mut table));
        }
    }
    tables
}

/// The earlier tables and the letters, each of which is handed out once.
struct Earlier {
    tables: Vec<Option<Table>>,
    /// The table that gave the enemy at each cell.
    owners: BTreeMap<Cell, usize>,
    /// The tables whose enemies have all moved or gone, with one of those.
    orphans: Vec<(usize, EnemySpawn)>,
    reserved: Vec<char>,
    claimed: Vec<char>,
}

impl Earlier {
    fn new(tables: Vec<EarlierTable>, enemies: &[EnemySpawn]) -> Self {
        let mut owners = BTreeMap::new();
        for (index, table) in tables.iter().enumerate().rev() {
            owners.extend(table.enemies.iter().map(|enemy| (enemy.at, index)));
        }
        let mut is_orphan = vec![true; tables.len()];
        for &owner in enemies.iter().filter_map(|enemy| owners.get(&enemy.at)) {
            is_orphan[owner] = false;
        }
        let orphans = (0..tables.len()).filter(|&index| is_orphan[index]);
        Self {
            owners,
            orphans: orphans
                .map(|index| (index, tables[index].enemies[0].clone()))
                .collect(),
            reserved: tables
                .iter()
                .filter_map(|earlier| letter_of(&earlier.table))
                .collect(),
            claimed: Vec::new(),
            tables: tables
                .into_iter()
                .map(|earlier| Some(earlier.table))
                .collect(),
        }
    }

    /// The table that gave an enemy on this one's cell, or else one like it that has moved.
    fn take(&mut self, enemy: &EnemySpawn) -> Option<Table> {
        let owner = self.owners.get(&enemy.at);
        owner
            .and_then(|&owner| self.tables[owner].take())
            .or_else(|| {
                let orphan = self.orphans.iter().position(|(_, old)| alike(old, enemy))?;
                self.tables[self.orphans.remove(orphan).0].take()
            })
    }

    fn claim(&mut self, letter: char) -> Option<char> {
        let is_free = !self.claimed.contains(&letter);
        is_free.then(|| self.claimed.push(letter)).map(|()| letter)
    }

    fn spare_letter(&mut self) -> Option<char> {
        let spare = ('A'..='Z').find(|letter| {
            let is_taken = self.claimed.contains(letter) || self.reserved.contains(letter);
            is_enemy_letter(*letter) && *letter != PLAIN_ENEMY && !is_taken
        });
        self.claim(spare?)
    }
}

fn set_settings(table: &mut Table, enemy: &EnemySpawn, rules: Rules) {
    let usual = EnemySpawn::new(EnemyKind::default(), enemy.at);
    set_unless(
        table,
        "kind",
        enemy.kind.to_string(),
        usual.kind.to_string(),
    );
    set_unless(table, "speed", i64::from(enemy.speed), usual.speed.into());
    let pace = u32::from(rules.pace.max(1));
    if enemy.arrives.is_multiple_of(pace) {
        set_unless(table, "arrives", i64::from(enemy.arrives / pace), 0);
    } else {
        // Thousandths tell the ticks apart at any pace; rounding down keeps the last one in range.
        let thousandths = u64::from(enemy.arrives) * 1000 / u64::from(pace);
        set(table, "arrives", Some(thousandths as f64 / 1000.0));
    }
    set(
        table,
        "budget",
        enemy.budget.map(|budget| i64::from(budget.get())),
    );
    set(
        table,
        "heuristic",
        enemy.heuristic.map(|heuristic| heuristic.to_string()),
    );
    set_unless(
        table,
        "weight",
        f64::from(enemy.weight),
        usual.weight.into(),
    );
    set_unless(
        table,
        "ties",
        enemy.ties.to_string(),
        usual.ties.to_string(),
    );
}
