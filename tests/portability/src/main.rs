//! The Rust runner, which is the same program on every platform.

#[cfg_attr(target_family = "wasm", path = "platform/node.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "platform/native.rs")]
mod platform;

use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use beltwork_portability::{Case, PINS, Pin, Setup};

const USAGE: &str = "expected one of these:
  export FOLDER           write the list, and each scenario's start and log
  play FOLDER HOST        run each scenario to its hash, and write this host's saves
  resume FOLDER HOST...   run these hosts' saves on to their hashes
  pins                    print the list with the hashes that this build comes to";

fn main() -> ExitCode {
    let arguments = platform::start();
    match run(&Vec::from_iter(arguments.iter().map(String::as_str))) {
        Ok(report) => {
            platform::print(&report);
            ExitCode::SUCCESS
        }
        Err(error) => {
            platform::complain(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Result<String> {
    match arguments {
        ["export", folder] => export(folder),
        ["play", folder, host] => play(folder, host),
        ["resume", folder, hosts @ ..] if !hosts.is_empty() => resume(folder, hosts),
        ["pins"] => pins(),
        _ => bail!(USAGE),
    }
}

fn export(folder: &str) -> Result<String> {
    write(&format!("{folder}/pins.txt"), PINS.as_bytes())?;
    let mut bytes = Vec::new();
    let exported = for_each_case(|Pin { name, .. }, case| {
        case.start.save(&mut bytes);
        write(&format!("{folder}/{name}.start"), &bytes)?;
        case.log.save(&mut bytes);
        write(&format!("{folder}/{name}.log"), &bytes)
    })?;
    Ok(format!("exported {} scenarios", exported.len()))
}

fn play(folder: &str, host: &str) -> Result<String> {
    let played = for_each_case(|pin, case| write(&save_of(folder, pin, host), &case.play(pin)?))?;
    beltwork_portability::play_free_form()?;
    let setups = Vec::from_iter(Setup::all().iter().map(Setup::to_string)).join(", ");
    Ok(format!("{host} played {} scenarios with these kernels and threads: {setups}", played.len()))
}

fn resume(folder: &str, hosts: &[&str]) -> Result<String> {
    let resumed = for_each_case(|pin, case| {
        hosts.iter().map(|host| save_of(folder, pin, host)).try_for_each(|path| {
            platform::read(&path).and_then(|save| case.resume(pin, &save)).context(path)
        })
    })?;
    Ok(format!("resumed {} saves", resumed.len() * hosts.len()))
}

fn pins() -> Result<String> {
    let lines = for_each_case(|pin, case| {
        let hash = case.at(pin.last, Setup::default())?.state_hash();
        Ok(Pin { hash, ..pin.clone() }.to_string())
    })?;
    Ok(lines.join("\n"))
}

fn for_each_case<T>(mut job: impl FnMut(&Pin, Case) -> Result<T>) -> Result<Vec<T>> {
    let run = |pin: Pin| Case::named(&pin.name).and_then(|case| job(&pin, case)).context(pin.name);
    Pin::all()?.into_iter().map(run).collect()
}

fn save_of(folder: &str, pin: &Pin, host: &str) -> String {
    format!("{folder}/{}.{host}.save", pin.name)
}

fn write(path: &str, bytes: &[u8]) -> Result<()> {
    platform::write(path, bytes).with_context(|| format!("cannot write {path}"))
}
