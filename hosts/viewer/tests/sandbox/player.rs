//! A player, who points at tiles and reads the world back as a map.

use std::time::Duration;

use beltwork::{Part, Tile};
use beltwork_sandbox::{Action, Button, Input, Tool};
use beltwork_scenarios::{AnyScenario, Scenario};
use beltwork_viewer::{SaveFile, Viewer};

pub const WINDOW: [f32; 2] = [1600.0, 1200.0];

const LEGEND: &str = r#"
    [legend]
    A = { part = "source", item = "log", facing = "east", rate = 4, power = "mill" }
    N = { part = "source", item = "nail", facing = "north" }
    Z = { part = "sink" }
    H = { part = "storage", facing = "east", size = [1, 2], capacity = 9 }
"#;

pub struct Player(pub Viewer);

pub fn scenario(settings: &str, map: &str) -> Scenario {
    let file = format!("map = '''\n{}\n'''\n{settings}\n{LEGEND}", map.replace(' ', "\n"));
    Scenario::parse("test.toml", file.as_bytes()).unwrap()
}

impl Player {
    /// The rows of the map have spaces between them.
    pub fn on(map: &str) -> Self {
        Self::of(scenario("", map), SaveFile::called("test".as_ref()))
    }

    /// With the tiles from -8 to 24 across, and -6 to 18 down, in view.
    pub fn of(scenario: impl Into<AnyScenario>, file: SaveFile) -> Self {
        let mut sandbox = Viewer::new(scenario, file, WINDOW);
        sandbox.show(beltwork::Rect::new(-8.0, -6.0, 24.0, 18.0).unwrap());
        Self(sandbox)
    }

    pub fn does(&mut self, input: Input) -> &mut Self {
        self.0.handle(input);
        self
    }

    pub fn key(&mut self, action: Action) -> &mut Self {
        self.does(Input::Key(action))
    }

    pub fn takes(&mut self, tool: Tool) -> &mut Self {
        self.key(Action::Take(tool))
    }

    pub fn points(&mut self, point: [f64; 2]) -> &mut Self {
        self.does(Input::Moved(self.0.camera().pixel(point)))
    }

    pub fn hovers(&mut self, (x, y): (i32, i32)) -> &mut Self {
        self.points([x, y].map(|it| f64::from(it) + 0.5))
    }

    /// Presses on the first tile and moves to each of the others.
    pub fn holds(&mut self, button: Button, tiles: &[(i32, i32)]) -> &mut Self {
        self.hovers(tiles[0]).does(Input::Pressed(button));
        tiles.iter().fold(self, |player, &tile| player.hovers(tile))
    }

    pub fn drags(&mut self, tiles: &[(i32, i32)]) -> &mut Self {
        self.holds(Button::Left, tiles).does(Input::Released(Button::Left))
    }

    pub fn removes(&mut self, tiles: &[(i32, i32)]) -> &mut Self {
        self.holds(Button::Right, tiles).does(Input::Released(Button::Right))
    }

    pub fn clicks(&mut self) -> &mut Self {
        self.does(Input::Pressed(Button::Left)).does(Input::Released(Button::Left))
    }

    /// At 64 frames a second, whose times add up exactly.
    pub fn waits(&mut self, seconds: u32) -> &mut Self {
        for _ in 0..64 * seconds {
            self.0.advance(1.0 / 64.0, Duration::MAX);
        }
        self
    }

    /// The tiles from the origin to the last that is built on, as [`Player::on`] reads them.
    pub fn sees(&self) -> String {
        let [.., east, south] = self.0.world().bounds().map_or([0.0; 4], |it| it.edges());
        let row = |y| String::from_iter((0..east as i32).map(|x| self.symbol(Tile::new(x, y))));
        Vec::from_iter((0..south as i32).map(row)).join(" ")
    }

    pub fn error(&self) -> Option<&str> {
        self.0.notice().filter(|notice| notice.is_error).map(|notice| notice.text.as_str())
    }

    /// How many items all sinks have taken.
    pub fn delivered(&self) -> u64 {
        self.0.scenario().deliveries().values().flat_map(|counts| counts.values()).sum()
    }

    fn symbol(&self, tile: Tile) -> char {
        match self.0.world().part(tile).map(|(_, part)| part) {
            None => '.',
            Some(Part::Belt(belt)) => {
                belt.get_facing().map_or('o', |way| ['^', '>', 'v', '<'][way as usize])
            }
            Some(Part::Tunnel(tunnel)) => {
                if tunnel.is_exit() {
                    ')'
                } else {
                    '('
                }
            }
            Some(Part::Crossing(_)) => '+',
            Some(Part::Source(_)) => 'A',
            Some(Part::Sink(_)) => 'Z',
            Some(Part::Processor(_)) => 'm',
            Some(Part::Station(_)) => 'H',
            Some(_) => '?',
        }
    }
}
