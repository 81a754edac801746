//! What limits a source or a sink to its rate.

use beltwork::Config;

use super::numbers::FULL_POWER;

/// Counted in billionths of an item divided by the tick rate, which makes every amount whole.
#[derive(Clone, Debug)]
pub struct Credit {
    balance: i128,
    cost: i128,
    /// What a tick adds at full power. A part with no rate can afford anything.
    income: Option<i128>,
}

impl Credit {
    pub fn new(items_per_second: Option<f64>, config: &Config) -> Self {
        let cost = 1_000_000_000 * i128::from(config.tick_rate);
        let income = items_per_second.map(|rate| (rate * 1e9).round() as i128);
        Self { balance: cost - 1, cost, income }
    }

    /// Takes another rate. It keeps its balance if both are limited, and returns whether it did.
    pub fn adjust(&mut self, items_per_second: Option<f64>, config: &Config) -> bool {
        let old = std::mem::replace(self, Self::new(items_per_second, config));
        let is_kept = old.income.is_some() && self.income.is_some();
        if is_kept {
            self.balance = old.balance;
        }
        is_kept
    }

    pub fn earn(&mut self, level: i64) {
        if let Some(income) = self.income {
            self.balance = self.balance.min(self.cost - 1)
                + income * i128::from(level) / i128::from(FULL_POWER);
        }
    }

    pub fn can_pay(&self) -> bool {
        self.income.is_none() || self.balance >= self.cost
    }

    pub fn pay(&mut self) {
        if self.income.is_some() {
            self.balance -= self.cost;
        }
    }
}
