//! The legend of a map editor's file: the names of its layers, classes and properties, and
//! which of them are the walls.

use std::collections::BTreeMap;

use super::error::{listed_up_to, quoted};
use super::legend::absent;
use super::{Choice, Format, LegendEntry, Loaded, Note, ReadError, ReadOptions, Remedy, Role};
use crate::level::Level;

/// The words of a name such as `PlayerStart`, `enemy_2` or `Spawn Point`, in small letters.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_small = false;
    for character in name.chars() {
        if after_small && character.is_uppercase() {
            spaced.push(' ');
        }
        after_small = character.is_lowercase();
        spaced.extend(character.to_lowercase());
    }
    let words = spaced.split(|character: char| !character.is_alphabetic());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Whether `word`, or its singular, is among those in `list`.
pub(super) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ')
        .any(|listed| listed == word || Some(listed) == word.strip_suffix('s'))
}

/// Whether one of the words of `name` is in `list`.
pub(super) fn mentions(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| is_in(list, word))
}

const EXACT: &str = "wall collision obstacle";
const HINTS: &str = "solid blocked blocking blocker barrier impassable unwalkable boundary boundaries \
    pared parede muro mur mauer wände стена стены 壁 墙";
pub(super) const NEGATIONS: &str = "no non not without ignore";
const GUESSES: &str = "block platform border";
const SCENERY: &str = "fence hedge tree building house housing rock stone cliff mountain water";

/// How strongly a name claims to be the walls. The strongest ones are united.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    None,
    /// It is called after something solid, or is the only layer.
    Guessed,
    /// It mentions walls or collision.
    Hinted,
    /// Tiles with collision shapes. They join a property or a hint.
    Shaped,
    /// A property or a value's name marks it.
    Marked,
    /// It is called just wall, collision or obstacle.
    Named,
    /// An object that is called so. It joins whatever else is chosen.
    Always,
}

impl Claim {
    pub fn of_name(name: &str) -> Self {
        let words = words(name);
        let has = |list| words.iter().any(|word| is_in(list, word));
        if is_in(EXACT, &name.trim().to_lowercase()) {
            Self::Named
        } else if has(NEGATIONS) {
            Self::None
        } else if has(EXACT)
            || has(HINTS)
            || words
                .iter()
                .any(|word| word.starts_with("colli") || word.starts_with("colis"))
        {
            Self::Hinted
        } else if has(GUESSES) {
            Self::Guessed
        } else {
            Self::None
        }
    }

    /// The claim of an object or a tile, whose name has to be one word, as a `wall torch` is no wall.
    pub fn of_thing(name: &str) -> Self {
        match &words(name)[..] {
            [word] => Self::of_name(word),
            _ => Self::None,
        }
    }
}

/// Stands for one of the [`Names`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NameId(usize);

struct Name {
    text: String,
    /// Whether it is offered as a layer, and is no name of an object or a tile.
    is_layer: bool,
    claim: Claim,
    given: Option<Role>,
    is_chosen: bool,
    /// What it turned out to be, where that is not for its claim to say.
    outcome: Option<Role>,
    count: Option<usize>,
}

impl Name {
    /// An LDtk value answers to its name without its layer's, and a property to its name alone.
    fn answers_to(&self, wanted: &str) -> bool {
        let value = self.text.split_once(':').map(|(_, value)| value);
        let property = self
            .text
            .split_once('=')
            .filter(|(_, value)| !value.is_empty());
        let own = [Some(&*self.text), value, property.map(|(name, _)| name)];
        own.into_iter()
            .flatten()
            .any(|own| own.trim().to_lowercase() == wanted.trim().to_lowercase())
    }
}

/// The names that are suspected to be the walls, and those that they were picked from.
#[derive(Default)]
struct Guess {
    walls: Vec<NameId>,
    peers: Vec<NameId>,
}

/// The names in one map.
#[derive(Default)]
pub(super) struct Names {
    names: Vec<Name>,
    ids: BTreeMap<(bool, String), NameId>,
    guess: Guess,
    pub notes: Vec<Note>,
}

impl Names {
    /// The name under which all that a property marks is offered.
    const MARKED: &str = "collides";

    pub fn add_layer(&mut self, text: &str, claim: Claim) -> NameId {
        self.add(text, true, claim)
    }

    pub fn add_thing(&mut self, text: &str, claim: Claim) -> NameId {
        self.add(text, false, claim)
    }

    fn add(&mut self, text: &str, is_layer: bool, claim: Claim) -> NameId {
        let id = *self
            .ids
            .entry((is_layer, text.to_lowercase()))
            .or_insert_with(|| {
                let text = text.to_owned();
                self.names.push(Name {
                    text,
                    is_layer,
                    claim,
                    given: None,
                    is_chosen: false,
                    outcome: None,
                    count: None,
                });
                NameId(self.names.len() - 1)
            });
        self.names[id.0].claim = self.names[id.0].claim.max(claim);
        id
    }

    pub fn text(&self, id: NameId) -> &str {
        &self.names[id.0].text
    }

    /// Counts `count` more tiles or objects with each of the names.
    pub fn tally(&mut self, ids: &[NameId], count: usize) {
        for id in ids {
            *self.names[id.0].count.get_or_insert(0) += count;
        }
    }

    /// Records the role that something with this name got.
    pub fn report(&mut self, id: NameId, role: Role) {
        self.names[id.0].outcome = Some(role);
    }

    /// The strongest claim of a name that is in use, or else of any.
    pub fn strongest(&self) -> Claim {
        let claims = || self.names.iter().filter(|name| name.claim < Claim::Always);
        let used = claims()
            .filter(|name| name.count != Some(0))
            .map(|name| name.claim)
            .max();
        let has_objects = self.names.iter().any(|name| name.claim == Claim::Always);
        match used.unwrap_or(Claim::None) {
            Claim::None | Claim::Guessed if has_objects => Claim::Always,
            Claim::None => claims()
                .map(|name| name.claim)
                .max()
                .filter(|&claim| claim > Claim::Guessed)
                .unwrap_or(Claim::None),
            claim => claim,
        }
    }

    /// Where nothing marks the walls, guesses at those of the `layers` that are called after
    /// something solid, or else at one with nearly all tiles. Each comes with the number of its
    /// cells, and one that covers most of them is rather the floor.
    pub fn guess(&mut self, layers: impl Iterator<Item = (NameId, usize)>) {
        let count = |id: &NameId| self.names[id.0].count.unwrap_or(0);
        let used: Vec<_> = layers.filter(|(id, _)| count(id) > 0).collect();
        let drawn = used
            .iter()
            .filter(|(id, _)| !mentions(self.text(*id), "background bg sky"));
        let all: usize = drawn.map(|(id, _)| count(id)).sum();
        let is_main =
            |id: &NameId| used.len() == 1 || (4 * all..=5 * all).contains(&(5 * count(id)));
        let sparse = used.iter().filter(|(id, cells)| 5 * count(id) <= 3 * cells);
        let sparse: Vec<NameId> = sparse.map(|&(id, _)| id).collect();
        let main = sparse.iter().copied().find(is_main);
        self.suspect(self.scenery(&sparse), Vec::new());
        self.suspect(Vec::from_iter(main), Vec::new());
    }

    /// Those of `ids` that are called after something solid.
    pub fn scenery(&self, ids: &[NameId]) -> Vec<NameId> {
        let ids = ids.iter().copied();
        let is_solid =
            |name: &str| mentions(name, SCENERY) && !mentions(name, "floor path road bridge");
        ids.filter(|&id| is_solid(self.text(id))).collect()
    }

    /// Whether nothing says what the walls are.
    pub fn needs_guess(&self) -> bool {
        self.strongest() == Claim::None
    }

    /// Guesses at `walls`, if a guess is still needed. It holds if the user makes walls of some of
    /// their `peers` too, and is dropped for any other wall.
    pub fn suspect(&mut self, walls: Vec<NameId>, peers: Vec<NameId>) {
        if self.needs_guess() {
            walls
                .iter()
                .for_each(|id| self.names[id.0].claim = Claim::Guessed);
            self.guess = Guess { walls, peers };
        }
    }

    /// An error after which choosing the walls would help.
    pub fn refusal(&self, cause: impl std::fmt::Display) -> ReadError {
        let layers: Vec<String> = self
            .choices()
            .into_iter()
            .map(|choice| choice.name)
            .collect();
        if layers.is_empty() {
            return ReadError::new(format_args!("{cause}; the map has no layers"));
        }
        let error = ReadError::new(cause)
            .with(Remedy::Layer(layers))
            .with(Remedy::Legend(None));
        ReadError {
            legend: self.entries(),
            ..error
        }
    }

    /// Settles the walls: the layers that `options` ask for or else the strongest claims, and
    /// over those the roles that they give.
    pub fn choose(&mut self, options: &ReadOptions) -> Result<(), ReadError> {
        for given in &options.legend {
            let mut named = self
                .names
                .iter_mut()
                .filter(|name| name.answers_to(&given.symbol))
                .peekable();
            self.notes
                .extend(named.peek().is_none().then(|| absent(&given.symbol)));
            named.for_each(|name| name.given = Some(given.role));
        }
        let is_wanted = |name: &Name, wanted: &String| {
            name.answers_to(wanted)
                || wanted.eq_ignore_ascii_case(Self::MARKED)
                    && matches!(name.claim, Claim::Marked | Claim::Shaped)
        };
        if let Some(unknown) = options
            .layers
            .iter()
            .find(|wanted| !self.names.iter().any(|name| is_wanted(name, wanted)))
        {
            return Err(self.refusal(format_args!("there is no layer {}", quoted(unknown))));
        }
        let is_given_wall = |id: &NameId| self.names[id.0].given == Some(Role::WALL);
        let given_walls: Vec<NameId> = (0..self.names.len())
            .map(NameId)
            .filter(is_given_wall)
            .collect();
        if !given_walls.iter().all(|id| self.guess.peers.contains(id)) {
            for id in std::mem::take(&mut self.guess).walls {
                self.names[id.0].claim = Claim::None;
            }
        }
        let strongest = self.strongest();
        if options.layers.is_empty() && given_walls.is_empty() && strongest == Claim::None {
            return Err(self.refusal("nothing marks the walls"));
        }
        // Obstacles are what stands between the walls, so they leave room for a weaker claim.
        let is_main = |name: &Name| name.claim == Claim::Named && !mentions(&name.text, "obstacle");
        let has_main = self.names.iter().any(is_main);
        // Nor is a boundary all that a body collides with.
        let mut hints = self.names.iter().filter(|name| name.claim == Claim::Hinted);
        let has_only_bounds = hints.all(|name| mentions(&name.text, "boundary boundaries barrier"));
        for name in &mut self.names {
            name.is_chosen = match (name.claim, strongest) {
                (Claim::Always, _) => true,
                _ if !options.layers.is_empty() => {
                    options.layers.iter().any(|wanted| is_wanted(name, wanted))
                }
                (Claim::None, _) => false,
                (Claim::Shaped, Claim::Marked) | (Claim::Hinted, Claim::Shaped) => true,
                (Claim::Marked | Claim::Hinted, Claim::Named) => !has_main,
                (Claim::Guessed, Claim::Hinted) => has_only_bounds,
                (own, strongest) => own == strongest,
            };
        }
        if options.layers.is_empty() {
            self.note_choice(strongest);
        }
        Ok(())
    }

    fn note_choice(&mut self, strongest: Claim) {
        let is_guess = strongest == Claim::Guessed;
        let may_be_walls =
            |name: &Name| name.is_layer && (is_guess || mentions(&name.text, SCENERY));
        let names = |is_chosen: bool| -> Vec<String> {
            let claimants = self.names.iter().filter(|name| {
                name.is_chosen == is_chosen && name.given.is_none() && name.count != Some(0)
            });
            claimants
                .filter(|name| is_chosen || name.claim > Claim::None || may_be_walls(name))
                .map(|name| name.text.clone())
                .collect()
        };
        let (chosen, others) = (names(true), names(false));
        let is_plain = match strongest {
            Claim::Named => matches!(&chosen[..], [name] if Claim::of_name(name) == Claim::Named),
            _ => chosen
                .iter()
                .all(|name| name.eq_ignore_ascii_case(Self::MARKED)),
        };
        if !(chosen.is_empty() || is_plain && others.is_empty()) {
            let lead = if is_guess {
                "nothing marks the walls; as a guess they are"
            } else {
                "the walls are"
            };
            let note = Note::new(format_args!("{lead} {}", listed_up_to(8, &chosen)));
            let remedy = match self.guess.peers.is_empty() {
                true => Remedy::Layer(others),
                false => Remedy::Legend(None),
            };
            self.notes.push(note.with(remedy).doubted_if(is_guess));
        }
    }

    /// The role that the user gave to the first of `ids` that has one.
    pub fn given(&self, ids: &[NameId]) -> Option<Role> {
        ids.iter().find_map(|id| self.names[id.0].given)
    }

    /// Whether one of `ids` is among the walls.
    pub fn is_chosen(&self, ids: &[NameId]) -> bool {
        ids.iter()
            .any(|id| self.names[id.0].is_chosen && self.names[id.0].given.is_none())
    }

    /// The role of something with these names, the most telling first. To make a layer floor
    /// only means that it is no wall as a whole.
    pub fn role(&self, ids: &[NameId]) -> Option<Role> {
        let is_telling = |id: &&NameId| {
            !self.names[id.0].is_layer || self.names[id.0].given != Some(Role::FLOOR)
        };
        let given = ids
            .iter()
            .filter(is_telling)
            .find_map(|id| self.names[id.0].given);
        given.or(self.is_chosen(ids).then_some(Role::WALL))
    }

    /// Whether the walls are told by what is on tiles and objects, which side files may hold.
    pub fn depends_on_things(&self) -> bool {
        self.names.iter().any(|name| {
            !name.is_layer
                && name.is_chosen
                && name.claim != Claim::Always
                && name.claim != Claim::Named
                && name.claim != Claim::Guessed
        })
    }

    fn choices(&self) -> Vec<Choice> {
        let offered = self
            .names
            .iter()
            .filter(|name| name.is_layer || matches!(name.claim, Claim::Marked | Claim::Shaped));
        let choice = |name: &Name| Choice {
            name: name.text.clone(),
            chosen: name.given.map_or(name.is_chosen, |role| role == Role::WALL),
        };
        offered.map(choice).collect()
    }

    fn entries(&self) -> Vec<LegendEntry> {
        let used = self
            .names
            .iter()
            .filter(|name| name.count != Some(0) || name.given.is_some());
        let entry = |name: &Name| {
            let chosen = name.is_chosen.then_some(Role::WALL);
            let role = name
                .given
                .or(name.outcome)
                .or(chosen)
                .unwrap_or(Role::FLOOR);
            LegendEntry {
                symbol: name.text.clone(),
                role,
                count: name.count,
            }
        };
        let (layers, things): (Vec<&Name>, Vec<&Name>) = used.partition(|name| name.is_layer);
        let mut things: Vec<LegendEntry> = things.into_iter().map(entry).collect();
        things.sort_by_key(|entry| std::cmp::Reverse(entry.count));
        layers.into_iter().map(entry).chain(things).collect()
    }

    /// `level`, with all that is to be said of these names.
    pub fn finish(mut self, level: Level, format: Format) -> Loaded {
        if level.grid.wall_count() == 0 {
            let note = Note::new("the layers that are read as the walls are empty");
            self.notes
                .push(note.with(Remedy::Layer(Vec::new())).doubted_if(true));
        }
        Loaded {
            legend: self.entries(),
            layers: self.choices(),
            notes: self.notes,
            ..Loaded::new(level, format)
        }
    }
}
