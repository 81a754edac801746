//! The credit of a source, sink or inserter, as the rules define it.

/// Credit is counted in billionths of an item, divided by the tick rate.
const SCALE: f64 = 1e9;

#[derive(Clone, Copy)]
pub struct RateLimiter {
    /// The first tick in which an item may pass.
    pub ready_at: u32,
    /// The tick in which one last did, or else the last tick of the delay.
    pub last_used: u32,
    /// What was left then.
    credit: u64,
    cost: u64,
    /// What a tick adds. It is zero for a part that has no rate.
    income: u64,
}

impl RateLimiter {
    pub fn new(rate: Option<f64>, delay_seconds: f64, tick_rate: u32) -> Self {
        let delay = (delay_seconds * f64::from(tick_rate)).round() as u32;
        let cost = SCALE as u64 * u64::from(tick_rate);
        let income = rate.map_or(0, |rate| (rate * SCALE).round() as u64);
        Self { ready_at: delay.saturating_add(1), last_used: delay, credit: cost - 1, cost, income }
    }

    /// Pays for an item.
    #[inline(always)]
    pub fn spend(&mut self, tick: u32) {
        if self.income > 0 {
            let earned = u64::from(tick - self.last_used).saturating_mul(self.income);
            let most = self.cost - 1 + self.income;
            self.credit = self.credit.saturating_add(earned).min(most) - self.cost;
            self.last_used = tick;
            let wait = self.cost.saturating_sub(self.credit).div_ceil(self.income);
            self.ready_at = tick.saturating_add(wait.try_into().unwrap_or(u32::MAX));
        }
    }
}
