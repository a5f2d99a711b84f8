//! The library as a game would use it: `cargo run --example paths --no-default-features`.

use astar_chase::grid::{Cell, Grid, Moves, Tile};
use astar_chase::search::{Algorithm, DistanceField, Pathfinder, Settings, smooth};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut grid = Grid::from_rows(&[
        "....#.......",
        "....#..999..",
        "....#..999..",
        ".......999..",
        "....#.......",
    ])?;
    let (start, goal) = (Cell::new(0, 0), Cell::new(3, 11));
    let settings = Settings::new(Algorithm::Auto, Moves::Eight);
    let mut finder = Pathfinder::new();

    let path = finder.find(&grid, start, goal, &settings)?.path?;
    println!("cost {:.2} by {:?}", path.cost(), path.turning_points());
    println!("smoothed: {:?}", smooth(&grid, &path).waypoints);

    // A crowd with one goal needs one field, not a search each.
    let field = DistanceField::new(&grid, &settings.moves, &[goal]);
    for unit in [Cell::new(4, 0), Cell::new(0, 6)] {
        println!("the unit at {unit} steps to {:?}", field.next(unit));
    }

    // After an edit, here a door that shuts, nothing stale is used.
    grid.set(Cell::new(3, 4), Tile::WALL);
    finder.begin(&grid, start, goal, &settings)?;
    for frame in 1.. {
        if let Some(outcome) = finder.resume(8, &mut ()) {
            println!(
                "in frame {frame}, at 8 expansions a frame: {:?}",
                outcome.path
            );
            break;
        }
    }
    Ok(())
}
