//! Fills a folder with a corpus for each target, from the project's own files and generators.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use beltwork::{Log, Topics, World};
use beltwork_fuzz::entities::{self, LIST};
use beltwork_fuzz::sections::{seal, unseal};
use beltwork_scenarios::AnyScenario;
use beltwork_tests::random::{Dice, Theme};
use beltwork_tests::{Edit, apply};
use serde_json::json;

type Outcome = Result<(), Box<dyn Error>>;

/// Longer inputs slow a fuzzer down more than they teach it.
const MOST_BYTES: usize = 4096;

struct Corpus(PathBuf);

impl Corpus {
    fn add(&self, target: &str, input: &[u8]) -> Outcome {
        let folder = self.0.join(target);
        fs::create_dir_all(&folder)?;
        if input.len() <= MOST_BYTES {
            fs::write(folder.join(format!("seed-{:08x}", crc32fast::hash(input))), input)?;
        }
        Ok(())
    }

    fn add_sealed(&self, file: &[u8]) -> Outcome {
        let input = unseal(file);
        assert!(
            seal(&input).iter().any(|it| it == file),
            "the sections no longer follow the format"
        );
        self.add("save", &input)
    }

    fn add_files(&self, path: &Path) -> Outcome {
        match path.extension().and_then(|it| it.to_str()) {
            _ if path.is_dir() => {
                fs::read_dir(path)?.try_for_each(|it| self.add_files(&it?.path()))
            }
            Some("save" | "log") => self.add_sealed(&fs::read(path)?),
            Some("toml") => self.add_scenario(&fs::read_to_string(path)?),
            _ => Ok(()),
        }
    }

    fn add_scenario(&self, text: &str) -> Outcome {
        self.add("scenario", text.as_bytes())?;
        // The target runs few ticks, so events are brought forward.
        self.add("scenario", text.replace("00\n", "\n").as_bytes())?;
        let (mut scenario, mut bytes) = (AnyScenario::parse("seed", text.as_bytes())?, Vec::new());
        (0..90).for_each(|_| scenario.step());
        match scenario {
            AnyScenario::Grid(it) => it.save(&mut bytes),
            AnyScenario::Free(it) => it.save(&mut bytes),
        }
        self.add_sealed(&bytes)
    }

    fn add_game(&self, theme: Theme, dice: Dice) -> Outcome {
        let (script, mut log, mut bytes) = (theme.script(dice), Log::default(), Vec::new());
        let mut world = World::new(script.config)?;
        world.subscribe(Topics::JAMS);
        for act in script.acts {
            log.record(world.tick(), 0, Vec::from_iter(act.edits.iter().map(Edit::to_engine)));
            apply(&mut world, &act.edits);
            world.step_by(act.ticks.into());
        }
        world.take_events(&mut Vec::new());
        world.save(&mut bytes);
        self.add_sealed(&bytes)?;
        log.save(&mut bytes);
        self.add_sealed(&bytes)
    }

    fn add_blueprints(&self, noise: &[u8]) -> Outcome {
        self.add("blueprint", &[&[LIST], noise].concat())?;
        let page = entities::blueprint(&noise[..12]);
        let planner = json!({ "upgrade_planner": { "label": "Faster" } });
        let inner = json!({ "blueprint_book": { "blueprints": [page] } });
        let book = json!({ "blueprint_book": { "blueprints": [planner, inner] } });
        [page, book].map(|it| it.to_string()).iter().try_for_each(|json| {
            self.add("blueprint", json.as_bytes())?;
            self.add("blueprint", entities::pack(json.as_bytes()).as_bytes())
        })
    }
}

fn main() -> Outcome {
    let corpus = Corpus(std::env::args_os().nth(1).ok_or("name the folder to fill")?.into());
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for folder in ["scenarios/files", "tests/cases", "tests/fixtures"] {
        corpus.add_files(&root.join(folder))?;
    }
    for (target, seed) in
        [("data", "data"), ("text", "grid"), ("text", "edges"), ("text", "free-form")]
    {
        corpus.add(target, &fs::read(root.join(format!("tests/fuzz/seeds/{seed}.txt")))?)?;
    }
    for (seed, &theme) in (0..72).zip(Theme::MIX.iter().cycle()) {
        let mut dice = Dice::new(seed);
        let noise: Vec<u8> = (0..400).map(|_| dice.bits() as u8).collect();
        corpus.add("commands", &noise)?;
        corpus.add_blueprints(&noise)?;
        corpus.add_game(theme, dice)?;
    }
    Ok(())
}
