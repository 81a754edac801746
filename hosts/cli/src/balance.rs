//! `beltwork balance`.

use std::sync::Mutex;
use std::time::Instant;

use anyhow::Result;
use beltwork_scenarios::{Balance, Feed};

use crate::args::{BalanceArgs, FactoryArgs};
use crate::blueprints::{self, counted};
use crate::progress::Progress;
use crate::{Written, verdicts};

pub fn balance(BalanceArgs { from, lanes, json }: &BalanceArgs) -> Result<Written> {
    let blueprint = blueprints::one(from, &FactoryArgs::default())?;
    let progress = Mutex::new(Progress::new("judging", "trials"));
    let feed = if *lanes { Feed::Lanes } else { Feed::Belts };
    let balance = Balance::judge(&blueprint, feed, move |done, total| {
        if let Ok(mut progress) = progress.lock() {
            progress.update(done, total, Instant::now());
        }
    })?;

    blueprints::warn(from, &balance.omissions);
    if balance.unsteady > 0 {
        let trials = counted(balance.unsteady as usize, "trial", "trials");
        let doubt = format!("the flows never steadied in {trials}, so the verdicts may be wrong");
        crate::tell("warning", format_args!("{}: {doubt}", blueprints::name(from)));
    }
    Ok(match json {
        true => crate::print_json(&balance.report()),
        false => {
            crate::print(|out| verdicts::write(out, &blueprints::title(from, &blueprint), &balance))
        }
    })
}
