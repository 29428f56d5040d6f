//! In how many ways plain dice make each total.

use super::{Operator, Pool, Sum};
use std::collections::BTreeMap;

/// From each total to its ways. They add up to less than a `u32` holds.
pub type Distribution = BTreeMap<i64, u32>;

/// Pairs of totals that one step may go through.
const MOST_PAIRS: usize = 20_000;

fn combined(left: &Distribution, operator: Operator, right: &Distribution) -> Option<Distribution> {
    left.values().sum::<u32>().checked_mul(right.values().sum())?;
    if left.len() * right.len() > MOST_PAIRS {
        return None;
    }
    let mut ways = Distribution::new();
    for (one, its_ways) in left {
        for (other, other_ways) in right {
            *ways.entry(operator.applied(*one, *other)?).or_default() += its_ways * other_ways;
        }
    }
    Some(ways)
}

fn only(total: i64) -> Distribution {
    Distribution::from([(total, 1)])
}

fn of_pool(pool: &Pool) -> Option<Distribution> {
    let Pool { reroll: None, explode: None, keep: None, successes: None, faces, .. } = *pool else {
        return None;
    };
    let mut die = Distribution::from_iter((1..=faces.count()).map(|face| (faces.showing(face), 1)));
    if pool.is_d66 {
        die = combined(&combined(&die, Operator::Times, &only(10))?, Operator::Plus, &die)?;
    }
    (0..pool.count).try_fold(only(0), |sum, _| combined(&sum, Operator::Plus, &die))
}

impl Sum {
    /// Nothing for dice that are kept, rerolled or explode, or that are too many to count.
    pub fn ways(&self) -> Option<Distribution> {
        match self {
            Self::Number(number) => Some(only(*number)),
            Self::Pool(pool) => of_pool(pool),
            Self::Negative(sum) => combined(&only(0), Operator::Minus, &sum.ways()?),
            Self::Bracketed(sum) => sum.ways(),
            Self::Of(left, operator, right) => combined(&left.ways()?, *operator, &right.ways()?),
        }
    }
}
